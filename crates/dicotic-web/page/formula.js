// Answers as the books set them.

import { html } from "./dom.js";

/** Where the bracket that opens a text is closed. @param {string} text */
function closing(text) {
  let depth = 0;
  return text.split("").findIndex((c) => (depth += Number(c === "(") - Number(c === ")")) === 0);
}

/**
 * Raises the exponents in the server's Unicode, where a caret is always a power.
 * @param {string} text @returns {(Node | string)[]}
 */
export function formula(text) {
  const parts = [];
  for (let caret = text.indexOf("^"); caret >= 0 && !text.includes('"'); caret = text.indexOf("^")) {
    const rest = text.slice(caret + 1);
    const bracketed = rest.startsWith("(") ? closing(rest) + 1 : 0;
    const length = bracketed || (rest.match(/^−?(\d+|ω)/)?.[0].length ?? 0);
    if (length === 0 || rest[length] === "^") break;
    const exponent = bracketed ? rest.slice(1, length - 1) : rest.slice(0, length);
    // The hidden signs keep the text right for copying and for screen readers.
    const [before, after] = (bracketed ? ["^(", ")"] : ["^", ""]).map((signs) =>
      html("span", { class: "unseen" }, signs),
    );
    parts.push(text.slice(0, caret), before, html("sup", {}, ...formula(exponent)), after);
    text = rest.slice(length);
  }
  return [...parts, text];
}
