// The form that sets up a game: its positions, each with a board that can be edited.

import { byId, fill, html } from "../dom.js";

/** @typedef {{ game: string, position: string, context?: string[] }} Start */
/**
 * @typedef {object} Choice A game that can be picked.
 * @property {string} name Its word in an address.
 * @property {string} title
 * @property {Start} start
 * @property {[string, string][]} [presets]
 * @property {string | null} [letters] What a square may hold, if it has a board.
 * @property {boolean} [solitaire]
 * @property {boolean} [isTyped] Whether the rules are typed too.
 */

const LONGEST_SIDE = 12;

/** The squares of a board that is written out or given by its size, unless it is large. @param {string} text @param {string} letters */
function squares(text, letters) {
  const [, rows, columns] = (text.match(/^\s*(\d\d?)\s*[x×, ]\s*(\d\d?)\s*$/) ?? []).map(Number);
  const grid = rows
    ? Array.from({ length: rows }, () => [...letters[0].repeat(columns)])
    : text.split("|").map((row) => [...row.trim()]);
  const isBoard = grid.every((row) => row.length > 0 && row.length === grid[0].length);
  return isBoard && Math.max(grid.length, grid[0].length) <= LONGEST_SIDE ? grid : undefined;
}

/** Pressing a square gives it the next of the letters. @param {HTMLInputElement} input @param {string} letters */
function boardEditor(input, letters) {
  const element = html("div");
  /** @param {string[][]} grid */
  function write(grid) {
    const focused = document.activeElement?.getAttribute("data-name");
    input.value = grid.map((row) => row.join("")).join("|");
    input.dispatchEvent(new Event("input"));
    /** @type {HTMLElement | null} */ (element.querySelector(`[data-name="${focused}"]`))?.focus();
  }

  function show() {
    const grid = squares(input.value, letters);
    if (!grid) return fill(element);
    const buttons = grid.flatMap((row, y) =>
      row.map((letter, x) => {
        const name = String.fromCharCode(97 + x) + (y + 1);
        const click = () => ((row[x] = letters[(letters.indexOf(letter) + 1) % letters.length]), write(grid));
        return html(
          "button",
          { type: "button", "data-name": name, "aria-label": `${name}: ${letter}`, click },
          letter,
        );
      }),
    );
    const board = html("div", { class: "squares" }, ...buttons);
    board.style.setProperty("--columns", `${grid[0].length}`);
    /** @param {string} label @param {string[][]} next */
    const resize = (label, next) => {
      const disabled = [next.length, next[0]?.length].some((side) => !side || side > LONGEST_SIDE);
      return html(
        "button",
        { type: "button", class: "quiet", "data-name": label, disabled, click: () => write(next) },
        label,
      );
    };
    fill(
      element,
      board,
      resize("+ row", [...grid, grid[0].map(() => letters[0])]),
      resize("− row", grid.slice(0, -1)),
      resize(
        "+ column",
        grid.map((row) => [...row, letters[0]]),
      ),
      resize(
        "− column",
        grid.map((row) => row.slice(0, -1)),
      ),
    );
  }

  input.addEventListener("input", show);
  show();
  return element;
}

/** @param {Choice[]} choices @param {Choice | undefined} chosen */
export const options = (choices, chosen) =>
  choices.map((choice) => html("option", { value: choice.name, selected: choice === chosen }, choice.title));

/** Which of the choices a start is of. @param {Choice[]} choices @param {Start} start */
export const choiceOf = (choices, { game, context }) =>
  choices.find((choice) => choice.name === (context ? `own.${game}` : game)) ??
  choices.find((choice) => choice.isTyped);

/**
 * Shows the form for these `starts`, which it changes as the user does.
 * @param {Start[]} starts @param {Choice[]} choices @param {(string | null)[]} [letters] Those that the engine has told.
 */
export function showSetup(starts, choices, letters = []) {
  /** @param {number} place */
  function again(place) {
    showSetup(starts, choices);
    const part = byId("starts").children[Math.min(place, starts.length - 1)];
    /** @type {HTMLElement | null} */ (part.querySelector("select, input"))?.focus();
  }

  /** @param {Start} start @param {number} place */
  function part(start, place) {
    const choice = choiceOf(choices, start);
    const number = starts.length > 1 ? ` ${place + 1}` : "";
    /** @param {"game" | "position"} name @param {string} label */
    const textField = (name, label) => {
      const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
      const input = html("input", {
        ...plain,
        "aria-label": label + number,
        placeholder: label,
        value: start[name],
      });
      input.addEventListener("input", () => (start[name] = input.value));
      return input;
    };
    const position = textField("position", "Starting position");
    const summands = choices.filter((other) => !other.solitaire);
    const select = html(
      "select",
      { "aria-label": `Game${number}`, class: "grow" },
      ...options(summands, choice),
    );
    select.addEventListener(
      "change",
      () => ((starts[place] = { ...summands[select.selectedIndex].start }), again(place)),
    );
    const remove = () => (starts.splice(place, 1), again(place));
    /** @param {[string, string]} preset */
    const preset = ([title, text]) =>
      html(
        "button",
        { click: () => ((position.value = text), position.dispatchEvent(new Event("input"))) },
        title,
      );
    const alphabet = letters[place] ?? choice?.letters;
    return html(
      "div",
      { class: "start" },
      place > 0 &&
        html(
          "div",
          { class: "row" },
          "+",
          select,
          html("button", { type: "button", click: remove }, "Remove"),
        ),
      choice?.isTyped && textField("game", "Rules"),
      position,
      alphabet && boardEditor(position, alphabet),
      choice?.presets?.length
        ? html(
            "div",
            { class: "row" },
            preset(["Usual", choice.start.position]),
            ...choice.presets.map(preset),
          )
        : undefined,
    );
  }

  fill(byId("starts"), ...starts.map(part));
  byId("add-game").onclick = () => (starts.push({ ...choices[0].start }), again(starts.length));
}
