// Pictures to start from.

import { ofLines } from "./sketch.js";

/** @typedef {import("./sketch.js").Colour} Colour */
/** @typedef {[number[], number[], Colour]} Line */

/** @type {Record<string, Colour>} */
const LETTERS = { L: "blue", R: "red", E: "green" };

/** A stalk, with loops at its top. @param {number} x @param {string} letters @returns {Line[]} */
function plant(x, letters, petals = "") {
  /** @param {number} height */
  const at = (height) => [x + (height % 2) * 8, 68 * height];
  /** @type {(from: number, to: number, letter: string) => Line} */
  const line = (from, to, letter) => [at(from), at(to), LETTERS[letter]];
  return [
    ...[...letters].map((letter, i) => line(i, i + 1, letter)),
    ...[...petals].map((letter) => line(letters.length, letters.length, letter)),
  ];
}

/** @type {Line[]} */
const mattress = [0, 1, 2].flatMap((i) =>
  [i, i + 1].map((leg) => /** @type {Line} */ ([[100 * leg, 136], [100 * i + 50, 215], "red"])),
);

export const GALLERY = {
  "A flower worth up": ofLines([...plant(0, "E", "L"), ...plant(110, "E")]),
  "Stalks as numerals": ofLines(
    ["LL", "LR", "LRL", "RLLR", "RRLR"].flatMap((letters, i) => plant(85 * i, letters)),
  ),
  "A two-ahead garden": ofLines(
    [plant(0, "E", "LL"), plant(115, "EE", "RRRRR"), plant(230, "E", "L"), plant(330, "EE", "L")].flat(),
  ),
  "A redwood bed": ofLines([...[0, 100, 200, 300].flatMap((x) => plant(x, "LR")), ...mattress]),
};
