// An answer or an error, as it stands under its line.

import { ask } from "../api.js";
import { complaint, fill, html, image } from "../dom.js";
import { formula } from "../formula.js";
import { abridged, copier, figure, working } from "./details.js";

/** @import { Latest } from "../api.js" */
/** @import { Result, Shown } from "./notebook.js" */

/** The input again, with the word at fault marked. @param {string} input @param {number} column */
function marked(input, column) {
  const characters = [...input];
  const rest = characters.slice(column - 1).join("");
  const fault = rest.match(/^(\w+|.)/u)?.[0] ?? "";
  const before = characters.slice(0, column - 1).join("");
  return html(
    "pre",
    {},
    before.slice(-200),
    html("mark", {}, fault || " "),
    rest.slice(fault.length).slice(0, 200),
  );
}

/** What scrolls must be within reach of the keyboard. @param {string} label */
const scrolling = (label) => ({ tabindex: 0, role: "group", "aria-label": label });

/** @param {string[][]} rows */
function table(rows) {
  /** @param {string[]} row */
  const line = (row) => html("tr", {}, ...row.map((entry) => html("td", {}, ...formula(abridged(entry)))));
  return html(
    "div",
    { class: "answer table", ...scrolling("The answer") },
    html("table", {}, ...rows.map(line)),
  );
}

/** @param {Shown} shown */
function value({ kind, unicode, rows, printed }) {
  if (rows) return table(rows);
  if (kind === "none" && printed) return false;
  const attributes = unicode.length > 60 ? { class: "answer long", tabindex: 0 } : { class: "answer" };
  return html("output", attributes, ...formula(abridged(unicode)));
}

/** The buttons that open more under an answer, and the place for that. @param {string} input @param {Shown} shown @param {() => string[]} context @param {Latest} work */
function details(input, shown, context, work) {
  const place = html("div", { class: "detail" });
  /** @param {string} label @param {string} route @param {(answer: any) => Node} present */
  const toggle = (label, route, present) => {
    const click = async () => {
      const opens = button.ariaExpanded !== "true";
      for (const other of toggles) other.ariaExpanded = `${opens && other === button}`;
      const signal = work.start();
      const waiting = html(
        "p",
        { class: "row hint" },
        "Working…",
        html("button", { click: () => work.stop() }, "Stop"),
      );
      fill(place, opens && waiting);
      try {
        if (opens) fill(place, present(await ask(route, { input, context: context() }, signal)));
      } catch (error) {
        if (waiting.isConnected) fill(place, complaint(signal.aborted ? "stopped" : error));
      }
    };
    const button = html("button", { class: "quiet", "aria-expanded": "false", click }, label);
    return button;
  };
  /** @type {HTMLButtonElement[]} */
  const toggles = [
    toggle("Explain", "explain", working),
    toggle("Draw", "draw", figure),
    toggle("Thermograph", "thermograph", ({ text }) => image(text, `The thermograph of ${input}`)),
  ];
  const offered =
    { figure: [toggles[1]], function: [], ruleset: [], none: [], string: [] }[shown.kind ?? ""] ?? toggles;
  return {
    buttons: html("span", { class: "actions" }, ...offered, copier("Copy LaTeX", shown.latex)),
    place,
  };
}

/** The name of the ruleset that a line has defined, if it has. @param {Result | undefined} result */
export const rulesetName = (result) =>
  result?.shown?.kind === "ruleset" && result.assigns?.length === 2
    ? result.assigns.find((name) => name !== "_")
    : undefined;

/** `work` is for what is opened under it. @param {Result} result @param {() => string[]} context @param {Latest} work @returns {import("../dom.js").Child[]} */
export function present(result, context, work) {
  const { input, shown, error } = result;
  if (!shown) {
    return [
      error?.column !== undefined && marked(input, error.column),
      html("p", {}, complaint(error?.message)),
    ];
  }
  const { buttons, place } = details(input, shown, context, work);
  const game = rulesetName(result);
  if (game) buttons.prepend(html("a", { href: `#play/own.${encodeURIComponent(game)}` }, "Play"));
  return [
    shown.printed && html("pre", { class: "detail printed" }, abridged(shown.printed.join("\n"))),
    value(shown),
    buttons,
    ...shown.notes.map((note) => html("p", { class: "hint" }, `Note: ${note}`)),
    shown.svg && html("div", { class: "detail" }, image(shown.svg, `The picture of ${input}`)),
    place,
  ];
}
