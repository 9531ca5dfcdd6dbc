// Completion and help, from the function registry.

import { byId, field, fill, html } from "../dom.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @typedef {{ name: string, signature: string, area: string, summary: string, example: string, answer: string }} Entry */

/** @type {Promise<Entry[]>} */
const registry = fetch("api/functions")
  .then((response) => response.json())
  .catch(() => []);

/** @param {string} name */
const folded = (name) => name.toLowerCase().replace(/[\s_-]/g, "");

/** The variables and functions that start as the word at the caret does. @param {CompletionContext} context @param {string[]} variables */
export async function completions(context, variables) {
  const word = context.matchBefore(/\p{L}[\p{L}\d_]*/u);
  if (!word) return null;
  const start = folded(word.text);
  const own = variables.filter((name) => name !== word.text && folded(name).startsWith(start));
  const functions =
    start.length < 2 ? [] : (await registry).filter(({ name }) => folded(name).startsWith(start));
  const options = [
    ...own.map((label) => ({ label })),
    ...functions.map(({ name, signature, summary }) => ({
      label: signature,
      apply: `${name}(`,
      detail: summary,
    })),
  ];
  return { from: word.from, options: options.slice(0, 7), filter: false };
}

/** Lists the functions whose help has every word of the search, those of that name first. @param {(example: string) => void} tryOut */
export async function listFunctions(tryOut) {
  const wanted = field("find").value.trim();
  const words = wanted.split(/\s+/).map(folded);
  /** @param {Entry} entry */
  const isFound = ({ name, summary, area }) =>
    words.every((word) => folded(`${name}.${summary}.${area}`).includes(word));
  const entries = (await registry).filter(isFound);
  /** @param {Entry} entry */
  const heading = (entry) => (wanted && folded(entry.name).includes(folded(wanted)) ? "By name" : entry.area);
  /** @param {Entry} entry */
  const item = ({ example, signature, summary }) =>
    html(
      "button",
      { title: `Try ${example}`, click: () => tryOut(example) },
      html("code", {}, signature),
      html("span", { class: "hint" }, summary),
    );
  const groups = [...new Set(["By name", ...entries.map(heading)])].map((title) => {
    const items = entries.filter((entry) => heading(entry) === title).map(item);
    return items.length > 0 && html("details", { open: wanted !== "" }, html("summary", {}, title), ...items);
  });
  fill(
    byId("reference"),
    ...groups,
    entries.length === 0 && html("p", { class: "hint" }, "No function matches."),
  );
}
