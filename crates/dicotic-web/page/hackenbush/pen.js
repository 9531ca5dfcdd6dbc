// Editing by mouse, touch or keyboard. An edit has two ends: those of a drag, or two taps.

import { canvas, drawPen, frame, nearestEdge, pan, place, zoom } from "./canvas.js";
import { COLOURS, distance, divided, moved, points } from "./sketch.js";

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
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

/** Listens on the canvas, and gives a function that drops an edit half made. @param {Editor} editor */
export function attach(editor) {
  let cursor = { x: 0, y: 0 };
  /** @type {Point | undefined} */
  let held;
  /** @type {Point | undefined} */
  let pressed;
  /** The point that stays under the pointer while the view is dragged. @type {Point | undefined} */
  let gripped;
  /** New points that lie on an edge. @type {WeakSet<Point>} */
  const onEdges = new WeakSet();
  const colour = () => COLOURS.find((known) => known === editor.tool());
  const reach = () => 18 / frame.scale;

  /** The point that the cursor stands for: one of the sketch, one on the ground or on an edge, or one in the air. @param {Point} [except] */
  function target(except) {
    const near = points(editor.sketch())
      .filter((point) => point !== except)
      .concat(held && held !== except ? held : []);
    const [nearest] = near.sort((a, b) => distance(a, cursor) - distance(b, cursor));
    if (nearest && distance(nearest, cursor) < reach()) return nearest;
    if (cursor.y < reach()) return { x: Math.round(cursor.x), y: 0 };
    const passing = colour() && nearestEdge(editor.sketch(), cursor);
    const isOnEdge = passing && passing.gap < reach() / 2;
    const { x, y } = isOnEdge ? passing.place : cursor;
    const point = { x: Math.round(x), y: Math.max(Math.round(y), 1) };
    if (isOnEdge) onEdges.add(point);
    return point;
  }

  /** @param {Point} point */
  const isInTheAir = (point) =>
    point.y > 0 && !onEdges.has(point) && !points(editor.sketch()).includes(point);

  /** The sketch with a new edge. An end in the middle of another edge divides that. @param {import("./sketch.js").Edge} edge */
  function joined(edge) {
    let sketch = editor.sketch();
    for (const end of new Set([edge.from, edge.to])) {
      const passing = onEdges.delete(end) && nearestEdge(sketch, end);
      if (passing) sketch = divided(sketch, passing.edge, end);
    }
    return [...sketch, edge];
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
      editor.commit(ink ? joined({ from, to: point, colour: ink }) : moved(editor.sketch(), from, point));
  }

  function drop() {
    if (held) editor.preview(editor.sketch());
    held = pressed = gripped = undefined;
    show();
  }

  /** @param {Point} point */
  function go({ x, y }) {
    cursor = { x, y: Math.max(y, 0) };
  }

  /** The view follows the keyboard's cursor. @param {number[]} arrow */
  function step([right, up]) {
    go({ x: cursor.x + 20 * right, y: cursor.y + 20 * up });
    /** @param {number} at @param {number} low @param {number} length */
    const beyond = (at, low, length) => at - Math.min(Math.max(at, low + 12), low + length - 12);
    pan(beyond(cursor.x, frame.left, frame.width), beyond(cursor.y, frame.top - frame.height, frame.height));
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.classList.remove("keyed");
    const isOnButton = event.target instanceof Element && event.target.closest("[role=button]");
    if (event.button > 1 || isOnButton) return;
    go(place(event));
    const wasHeld = held;
    if (event.button === 0) tap();
    pressed = held && cursor;
    gripped = event.button === 1 || !(held || wasHeld) ? place(event) : undefined;
    canvas.setPointerCapture(event.pointerId);
    show();
  });
  canvas.addEventListener("pointermove", (event) => {
    if (gripped) return pan(gripped.x - place(event).x, gripped.y - place(event).y);
    if (held) (go(place(event)), show());
  });
  canvas.addEventListener("pointerup", (event) => {
    go(place(event));
    if (pressed && held && distance(pressed, cursor) > reach() / 2) tap();
    // A click in the air is a slip. Only a drag can start there.
    else if (pressed && held && isInTheAir(held)) held = undefined;
    pressed = gripped = undefined;
    show();
  });
  canvas.addEventListener("pointercancel", drop);
  // A pinch on a touchpad comes as this too. The plain wheel is left to scroll the page.
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoom(Math.exp(-Math.min(Math.max(event.deltaY, -25), 25) / 110), place(event));
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    const [arrow, factor, sketch] = [ARROWS[event.key], ZOOMS[event.key], editor.sketch()];
    if (event.ctrlKey || event.metaKey) return;
    if (arrow) step(arrow);
    else if (factor) zoom(factor, cursor);
    else if (event.key === "Enter" || event.key === " ") tap();
    else if (event.key === "Escape") drop();
    else if (
      (event.key === "Delete" || event.key === "Backspace") &&
      editor.tool() !== "play" &&
      sketch.length > 0
    ) {
      const nearest = nearestEdge(sketch, cursor)?.edge;
      editor.commit(sketch.filter((edge) => edge !== nearest));
    } else return;
    event.preventDefault();
    canvas.classList.add("keyed");
    show();
  });
  return drop;
}
