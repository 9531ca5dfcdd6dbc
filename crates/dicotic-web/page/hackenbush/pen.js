// Editing by mouse, touch or keyboard. An edit has two ends: those of a drag, or two taps.

import { canvas, drawPen, frame, middle, place } from "./canvas.js";
import { COLOURS, distance, moved, points } from "./sketch.js";

/** @import { Point, Sketch } from "./sketch.js" */
/**
 * @typedef {object} Editor
 * @property {() => Sketch} sketch
 * @property {() => string} tool A colour, "move", or any other word while the pen rests.
 * @property {(sketch: Sketch) => void} preview
 * @property {(sketch: Sketch) => void} commit
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Listens on the canvas, and gives a function that drops an edit half made. @param {Editor} editor */
export function attach(editor) {
  let cursor = { x: 0, y: 0 };
  /** @type {Point | undefined} */
  let held;
  /** @type {Point | undefined} */
  let pressed;
  const colour = () => COLOURS.find((known) => known === editor.tool());
  const reach = () => 18 / frame.scale;

  /** The point that the cursor stands for: one of the sketch, one on the ground, or a new one. @param {Point} [except] */
  function target(except) {
    const near = points(editor.sketch())
      .filter((point) => point !== except)
      .concat(held && held !== except ? held : []);
    const [nearest] = near.sort((a, b) => distance(a, cursor) - distance(b, cursor));
    if (nearest && distance(nearest, cursor) < reach()) return nearest;
    return { x: Math.round(cursor.x), y: cursor.y < reach() ? 0 : Math.round(cursor.y) };
  }

  function show() {
    const ink = colour();
    drawPen(
      cursor,
      ink && held,
      held && ink && target() !== held ? { from: held, to: target(), colour: ink } : undefined,
    );
    if (held && !ink) editor.preview(moved(editor.sketch(), held, target(held)));
  }

  function tap() {
    const [from, ink, point] = [held, colour(), target(colour() ? undefined : held)];
    held =
      from || !(ink || (editor.tool() === "move" && points(editor.sketch()).includes(point)))
        ? undefined
        : point;
    if (from)
      editor.commit(
        ink ? [...editor.sketch(), { from, to: point, colour: ink }] : moved(editor.sketch(), from, point),
      );
  }

  function drop() {
    if (held) editor.preview(editor.sketch());
    held = pressed = undefined;
    show();
  }

  /** @param {Point} point */
  function go(point) {
    cursor = {
      x: Math.min(Math.max(point.x, frame.left + 8), frame.left + frame.width - 8),
      y: Math.min(Math.max(point.y, 0), frame.top - 8),
    };
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.classList.remove("keyed");
    if (event.button !== 0 || !(colour() || editor.tool() === "move")) return;
    go(place(event));
    tap();
    pressed = held && cursor;
    canvas.setPointerCapture(event.pointerId);
    show();
  });
  canvas.addEventListener("pointermove", (event) => {
    go(place(event));
    if (held) show();
  });
  canvas.addEventListener("pointerup", (event) => {
    go(place(event));
    if (pressed && held && distance(pressed, cursor) > reach() / 2) tap();
    pressed = undefined;
    show();
  });
  canvas.addEventListener("pointercancel", drop);
  canvas.addEventListener("keydown", (event) => {
    const [arrow, sketch] = [ARROWS[event.key], editor.sketch()];
    if (arrow) go({ x: cursor.x + 20 * arrow[0], y: cursor.y + 20 * arrow[1] });
    else if (event.key === "Enter" || event.key === " ") tap();
    else if (event.key === "Escape") drop();
    else if (
      (event.key === "Delete" || event.key === "Backspace") &&
      editor.tool() !== "play" &&
      sketch.length > 0
    ) {
      const [nearest] = [...sketch].sort(
        (a, b) => distance(middle(a, sketch), cursor) - distance(middle(b, sketch), cursor),
      );
      editor.commit(sketch.filter((edge) => edge !== nearest));
    } else return;
    event.preventDefault();
    canvas.classList.add("keyed");
    show();
  });
  return drop;
}
