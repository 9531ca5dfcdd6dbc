// Any game, from the engine's picture of it. A move is made by pressing the places that it is named by.

import { fill, html, image } from "../dom.js";

/** @typedef {{ name: string, x: number, y: number }} Place */

/** The side of a place's button in the picture's pixels, and the most that a picture is enlarged. */
const [SIDE, ENLARGEMENT] = [28, 1.9];
const MOST_BUTTONS = 150;

/** @param {string[]} names @param {(name: string) => void} play */
export function moveButtons(names, play) {
  const buttons = names
    .slice(0, MOST_BUTTONS)
    .map((name) => html("button", { click: () => play(name) }, name));
  const more = names.length > MOST_BUTTONS && `and ${names.length - MOST_BUTTONS} more, which can be typed`;
  return html("div", { class: "row moves" }, ...buttons, more);
}

/**
 * @param {{ moves: string[], svg?: string, places?: Place[], any_order?: boolean }} scene
 * @param {import("./boards.js").Table} table
 */
export function picture({ moves: names, svg, places = [], any_order }, { text, play }) {
  const known = new Set(places.map((place) => place.name));
  const moves = (play ? names : []).map((name) => ({
    name,
    path: known.has(name) ? [name] : name.split(/[^\p{L}\d]+/u).filter((word) => known.has(word)),
  }));
  /** @type {string[]} */
  let pressed = [];
  const choices = html("div");

  /** The moves that go through these places. @param {string[]} start */
  const fitting = (start) =>
    moves.filter(({ path }) =>
      start.every((place, i) => (any_order ? path.includes(place) : path[i] === place)),
    );
  /** @param {string} place */
  const goesOn = (place) =>
    !(any_order && pressed.includes(place)) && fitting([...pressed, place]).length > 0;

  /** A place that goes on with no move starts another, or takes back what was pressed. @param {string} place */
  function press(place) {
    pressed = goesOn(place) ? [...pressed, place] : pressed.includes(place) ? [] : [place];
    const [only, other] = fitting(pressed);
    if (pressed.length > 0 && only && !other) play?.(only.name);
    else update();
  }

  function update() {
    places.forEach(({ name }, i) => {
      buttons[i].disabled = !goesOn(name) && !pressed.includes(name) && fitting([name]).length === 0;
      buttons[i].ariaPressed = `${pressed.includes(name)}`;
      buttons[i].classList.toggle("next", goesOn(name));
    });
    // These have no further place to tell them apart by.
    const complete = fitting(pressed).filter(({ path }) => path.length === pressed.length);
    fill(
      choices,
      play &&
        moveButtons(
          complete.map((move) => move.name),
          play,
        ),
    );
  }

  const [width, height] = (svg?.match(/viewBox="0 0 (\S+) (\S+)"/) ?? []).slice(1).map(Number);
  const buttons = places.map(({ name, x, y }) => {
    const button = html("button", { "aria-label": name, click: () => press(name) });
    const [left, top, side] = [x / width, y / height, SIDE / width].map((share) => `${100 * share}%`);
    Object.assign(button.style, { left, top, width: side });
    return button;
  });
  update();
  if (!svg) return [html("pre", {}, text), choices];
  const frame = html("div", { class: "picture" }, image(svg, text), ...buttons);
  frame.style.width = `clamp(${0.8 * width}px, 100%, ${ENLARGEMENT * width}px)`;
  return [frame, choices];
}
