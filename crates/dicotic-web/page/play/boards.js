// How the positions of Sylver Coinage, Nim, Contorted Fractions and Domineering look.

import { fill, html } from "../dom.js";

/**
 * @typedef {object} Table What a board needs besides the server's scene.
 * @property {string} position The starting position.
 * @property {{ name: string, player: string }[]} record
 * @property {((name: string) => void) | undefined} play Absent unless it is the user's turn.
 */

const LARGEST_HEAP = 60;

/** @param {{ named: string[], columns: number, whole: boolean, removes: (number[] | null)[] }} scene @param {Table} table */
export function coinage({ named, columns, whole, removes }, { play }) {
  const idle = `Named: ${named.join(", ") || "nothing yet"}. ${whole ? "Point at a coin to see what it removes." : "The grid goes on: type a larger move."}`;
  const caption = html("p", { class: "hint" }, idle);
  /** @param {number} n @param {number[]} doomed */
  const preview = (n, doomed) => {
    coins.forEach((coin, i) => coin.classList.toggle("doomed", doomed.includes(i + 1)));
    fill(
      caption,
      doomed.length > 0
        ? `${n} removes ${doomed.slice(0, 20).join(", ")}${doomed.length > 20 ? ", …" : "."}`
        : idle,
    );
  };
  /** @type {HTMLElement[]} */
  const coins = removes.map((doomed, i) => {
    const [n, leave] = [i + 1, () => preview(0, [])];
    if (!doomed) return html("span", { title: "A sum of named numbers" }, `${n}`);
    let isFirstTouch = false;
    /** A finger cannot hover, so its first tap previews. @param {PointerEvent} event */
    const pointerdown = (event) =>
      (isFirstTouch = event.pointerType === "touch" && document.activeElement !== coins[i]);
    const enter = () => preview(n, doomed);
    const click = () =>
      isFirstTouch
        ? ((isFirstTouch = false), coins[i].focus(), caption.append(" Tap again to name it."))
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
  const grid = html("div", { class: "coins" }, ...coins);
  grid.style.setProperty("--columns", `${columns}`);
  return [grid, caption];
}

/** @param {{ heaps: number[] }} scene @param {Table} table */
export function nim({ heaps }, { play }) {
  return heaps.filter(Boolean).map((size) => {
    /** @param {unknown} _ @param {number} left */
    const counter = (_, left) =>
      html("button", {
        disabled: !play,
        "aria-label": `${size} to ${left}`,
        click: () => play?.(`${size} to ${left}`),
      });
    const counters =
      size > LARGEST_HEAP ? ["\u2003counters: type a move"] : Array.from({ length: size }, counter);
    return html("div", { class: "heap" }, html("b", {}, `${size}`), ...counters);
  });
}

/** @param {{ fractions: { fraction: string, value: string, options: string[] }[] }} scene @param {Table} table */
export function contorted({ fractions }, { play }) {
  return fractions.map(({ fraction, value, options }) => {
    /** @param {string} to */
    const option = (to) =>
      html(
        "button",
        { "aria-label": `${fraction} to ${to}`, click: () => play?.(`${fraction} to ${to}`) },
        `→ ${to}`,
      );
    return html(
      "div",
      { class: "fraction" },
      html("b", {}, fraction, html("small", {}, `worth ${value}`)),
      html("div", { class: "row" }, ...(play ? options.map(option) : [])),
    );
  });
}

/** Puts an element over the squares that a text such as "a1-a2" names. @param {HTMLElement} element @param {string} name */
function laid(element, name) {
  const squares = [...name.toLowerCase().matchAll(/([a-z])(\d+)/g)];
  const [rows, columns] = [
    squares.map((square) => Number(square[2])),
    squares.map((square) => square[1].charCodeAt(0) - 96),
  ];
  element.style.gridArea = `${Math.min(...rows)} / ${Math.min(...columns)} / ${Math.max(...rows) + 1} / ${Math.max(...columns) + 1}`;
  return element;
}

/** @param {{ moves: string[] }} scene @param {Table} table */
export function domineering({ moves }, { position, record, play }) {
  const [rows, columns] = position.split("x").map(Number);
  const names = Array.from(
    { length: rows * columns },
    (_, i) => String.fromCharCode(97 + (i % columns)) + (1 + Math.floor(i / columns)),
  );
  /** @type {HTMLElement[]} */
  const squares = names.map((name) => {
    const move =
      play &&
      (moves.find((known) => known.startsWith(`${name}-`)) ??
        moves.find((known) => known.endsWith(`-${name}`)));
    /** @param {string[]} covered */
    const preview = (covered) =>
      squares.forEach((square, i) => square.classList.toggle("doomed", covered.includes(names[i])));
    const [enter, leave] = [() => preview(move?.split("-") ?? []), () => preview([])];
    const events = {
      mouseenter: enter,
      focus: enter,
      mouseleave: leave,
      blur: leave,
      click: () => move && play(move),
    };
    return laid(html("button", { disabled: !move, "aria-label": move ?? name, ...events }, name), name);
  });
  const dominoes = record.map(({ name, player }) =>
    laid(html("div", { class: `domino ${player === "Left" ? "blue" : "red"}` }, player[0]), name),
  );
  const grid = html("div", { class: "squares" }, ...squares, ...dominoes);
  grid.style.setProperty("--columns", `${columns}`);
  return [grid];
}
