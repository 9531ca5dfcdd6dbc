// How a scene looks. Its fields tell what kind it is: coins, heaps, fractions, a hydra, or else a picture.

import { fill, html } from "../dom.js";
import { hydra } from "./hydra.js";
import { moveButtons, picture } from "./picture.js";

/**
 * @typedef {object} Table What a board needs besides the server's scene.
 * @property {string} position The starting position.
 * @property {string} text The present position.
 * @property {string[]} played The moves that have been made on this board.
 * @property {((name: string) => void) | undefined} play Absent unless it is the user's turn.
 */

const LARGEST_HEAP = 60;

/** @param {{ columns: number, whole: boolean, removes: (number[] | null)[] }} scene @param {Table} table */
function coins({ columns, whole, removes }, { position, played, play }) {
  const named = [...(position.match(/\d+/g) ?? []), ...played];
  const idle = `Named: ${named.join(", ") || "nothing yet"}. ${whole ? "Point at a coin to see what it removes." : "The grid goes on: type a larger move."}`;
  const caption = html("p", { class: "hint" }, idle);
  /** @param {number} n @param {number[]} doomed */
  const preview = (n, doomed) => {
    discs.forEach((coin, i) => coin.classList.toggle("doomed", doomed.includes(i + 1)));
    fill(
      caption,
      doomed.length > 0
        ? `${n} removes ${doomed.slice(0, 20).join(", ")}${doomed.length > 20 ? ", …" : "."}`
        : idle,
    );
  };
  /** @type {HTMLElement[]} */
  const discs = removes.map((doomed, i) => {
    const [n, leave] = [i + 1, () => preview(0, [])];
    if (!doomed) return html("span", { title: "A sum of named numbers" }, `${n}`);
    let isFirstTouch = false;
    /** A finger cannot hover, so its first tap previews. @param {PointerEvent} event */
    const pointerdown = (event) =>
      (isFirstTouch = event.pointerType === "touch" && document.activeElement !== discs[i]);
    const enter = () => preview(n, doomed);
    const click = () =>
      isFirstTouch
        ? ((isFirstTouch = false), discs[i].focus(), caption.append(" Tap again to name it."))
        : play?.(`${n}`);
    return html(
      "button",
      {
        disabled: !play || n === 1,
        mouseenter: enter,
        focus: enter,
        mouseleave: leave,
        blur: leave,
        pointerdown,
        click,
      },
      `${n}`,
    );
  });
  const grid = html("div", { class: "coins" }, ...discs);
  grid.style.setProperty("--columns", `${columns}`);
  return [grid, caption];
}

/** What a move's name needs at its end, unless its row is the first with that content. @param {unknown[]} rows @param {number} place */
const inRow = (rows, place) => (rows.indexOf(rows[place]) === place ? "" : ` in row ${place + 1}`);

/** Pressing a counter takes it and those after it. @param {{ heaps: number[], moves: string[] | null }} scene @param {Table} table */
function heapRows({ heaps, moves }, { play }) {
  const rows = heaps.map((size, place) => {
    /** @param {unknown} _ @param {number} left */
    const counter = (_, left) => {
      const name = `${size} to ${left}`;
      const disabled = !play || moves?.includes(name) === false;
      const whole = name + inRow(heaps, place);
      return html("button", { disabled, "aria-label": whole, click: () => play?.(whole) });
    };
    const counters =
      size > LARGEST_HEAP ? ["\u2003counters: type a move"] : Array.from({ length: size }, counter);
    return size > 0 && html("div", { class: "heap" }, html("b", {}, `${size}`), ...counters);
  });
  const splits = (moves ?? []).filter((name) => !/^\d+ to \d+$/.test(name));
  return [...rows, play && moveButtons(splits, play)];
}

/** @param {{ fractions: { fraction: string, value: string, options: string[] }[] }} scene @param {Table} table */
function fractionRows({ fractions }, { play }) {
  const all = fractions.map(({ fraction }) => fraction);
  return fractions.map(({ fraction, value, options }, place) => {
    /** @param {string} to */
    const option = (to) => {
      const name = `${fraction} to ${to}${inRow(all, place)}`;
      return html("button", { "aria-label": name, click: () => play?.(name) }, to);
    };
    return html(
      "div",
      { class: "fraction" },
      html("b", {}, fraction, html("small", {}, `worth ${value}`)),
      html("div", { class: "row" }, ...(play && options.length > 0 ? ["→", ...options.map(option)] : [])),
    );
  });
}

/** @param {any} scene @param {Table} table @returns {import("../dom.js").Child[]} */
export function board(scene, table) {
  if (scene.removes) return coins(scene, table);
  if (scene.heaps) return heapRows(scene, table);
  if (scene.fractions) return fractionRows(scene, table);
  return scene.ordinal ? hydra(scene, table) : picture(scene, table);
}
