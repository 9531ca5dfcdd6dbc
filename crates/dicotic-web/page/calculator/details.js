// What can be opened under an answer: its working, and its figure.

import { copy, html, image, svgAddress } from "../dom.js";

/** @typedef {{ rule: string, text: string, steps: Step[] }} Step */

/** A browser is slow to lay out more characters than this. */
const LONGEST = 20_000;

/** @param {string} text */
export const abridged = (text) =>
  text.length > LONGEST ? `${text.slice(0, LONGEST)} … (${text.length} characters in all)` : text;

/** @param {string} label @param {string} text */
export function copier(label, text) {
  /** @type {HTMLButtonElement} */
  const button = html("button", { class: "quiet", click: () => copy(button, text) }, label);
  return button;
}

/** @param {Step[]} steps @param {boolean} isDetail @returns {HTMLElement} */
function listed(steps, isDetail) {
  const item = (/** @type {Step} */ { rule, text, steps: details }) =>
    html("li", { title: rule }, abridged(text), details.length > 0 && listed(details, true));
  return html("ol", { class: isDetail ? "steps" : "steps outer" }, ...steps.map(item));
}

/** @param {{ steps: Step[], latex: string }} answer */
export const working = ({ steps, latex }) =>
  html("div", {}, listed(steps, false), copier("Copy the working as LaTeX", latex));

/** @param {{ text: string, tikz: string, title: string }} answer */
export const figure = ({ text, tikz, title }) =>
  html(
    "div",
    {},
    image(text, title),
    html(
      "p",
      { class: "row" },
      html("a", { href: svgAddress(text), download: "figure.svg" }, "Save SVG"),
      copier("Copy TikZ", tikz),
    ),
  );
