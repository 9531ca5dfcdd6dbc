// Completion and help, from the function registry.

import { fill, html } from "../dom.js";

/** @typedef {{ name: string, signature: string, area: string, summary: string, example: string, answer: string }} Entry */

/** @type {Promise<Entry[]>} */
export const registry = fetch("api/functions").then(
  (response) => response.json(),
  () => [],
);
/** @type {Entry[]} */
let entries = [];
registry.then((all) => (entries = all));
let lists = 0;

/** @param {string} name */
const folded = (name) => name.toLowerCase().replaceAll("_", "");

/** @param {Entry} entry */
export function describe(entry) {
  return [html("code", {}, entry.signature), html("span", { class: "hint" }, entry.summary)];
}

/** Gives the input a list of the functions that start as the word at its caret does. @param {HTMLInputElement} input */
export function complete(input) {
  const list = html("ul", {
    class: "completions",
    role: "listbox",
    id: `completions-${++lists}`,
    hidden: true,
  });
  /** @type {Entry[]} */
  let offered = [];
  let chosen = -1;
  const word = () => input.value.slice(0, input.selectionStart ?? 0).match(/[A-Za-z]\w*$/)?.[0] ?? "";

  /** @param {Entry[]} matches @param {number} place */
  function offer(matches, place = -1) {
    [offered, chosen, list.hidden] = [matches, place, matches.length === 0];
    /** @param {Entry} entry @param {number} i */
    const item = (entry, i) => {
      /** @param {Event} event */
      const mousedown = (event) => accept(entry, event);
      return html(
        "li",
        { role: "option", id: `${list.id}-${i}`, "aria-selected": `${i === chosen}`, mousedown },
        ...describe(entry),
      );
    };
    fill(list, ...matches.map(item));
    list.scrollIntoView({ block: "nearest" });
    input.ariaExpanded = `${!list.hidden}`;
    input.setAttribute("aria-activedescendant", chosen < 0 ? "" : `${list.id}-${chosen}`);
  }

  /** @param {Entry} entry @param {Event} event */
  function accept(entry, event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    const caret = input.selectionStart ?? 0;
    input.setRangeText(`${entry.name}(`, caret - word().length, caret, "end");
    input.dispatchEvent(new Event("input"));
  }

  input.role = "combobox";
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("input", () => {
    const start = folded(word());
    offer(
      start.length < 2 ? [] : entries.filter((entry) => folded(entry.name).startsWith(start)).slice(0, 6),
    );
  });
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const step = { ArrowDown: 1, ArrowUp: offered.length - (chosen < 0 ? 0 : 1) }[event.key];
    if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && chosen >= 0)) {
      accept(offered[Math.max(chosen, 0)], event);
    } else if (step !== undefined) {
      event.preventDefault();
      event.stopImmediatePropagation();
      offer(offered, (chosen + step) % offered.length);
    } else if (event.key === "Escape" || event.key === "Enter") {
      offer([]);
    }
  });
  offer([]);
  return list;
}
