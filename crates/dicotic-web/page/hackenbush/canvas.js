// Draws a sketch. Colours differ in pattern too: blue is solid, red hollow and green dashed.

import { byId, fill, pressable, svg } from "../dom.js";
import { distance, points } from "./sketch.js";

/** @import { Edge, Point, Sketch } from "./sketch.js" */
/**
 * @typedef {object} Marks What is shown besides the sketch.
 * @property {number[]} [floating]
 * @property {number[]} [falling]
 * @property {Record<string, number[]>} [winning] By player.
 * @property {{ verb: string, edges: number[], act: (index: number) => unknown }} [choice] The edges that can be pressed.
 */

export const canvas = byId("canvas");
const [scenery, picture, overlay] = [svg("g"), svg("g"), svg("g", { "pointer-events": "none" })];
canvas.append(scenery, picture, overlay);

/** The part of the plane that is shown, and its pixels to a unit. */
export const frame = { left: 0, top: 0, width: 0, height: 0, scale: 1 };
const SOIL = 24;
const [LEAST_SCALE, GREATEST_SCALE] = [0.02, 8];

/** @param {Sketch} sketch */
export function fit(sketch) {
  const all = sketch.length > 0 ? points(sketch) : [{ x: 0, y: 0 }];
  const [low, high] = [Math.min, Math.max].map((extreme) => extreme(...all.map((point) => point.x)));
  const tall = Math.max(...all.map((point) => point.y)) + 70 + SOIL;
  const { clientWidth, clientHeight } = canvas;
  if (clientWidth === 0) return;
  frame.scale = Math.min(
    clientWidth / (high - low + 130),
    clientHeight / tall,
    clientWidth > 500 ? 1.6 : 1.1,
  );
  [frame.left, frame.top] = [(low + high - clientWidth / frame.scale) / 2, clientHeight / frame.scale - SOIL];
  reframe();
}

/** @param {number} right @param {number} up */
export function pan(right, up) {
  [frame.left, frame.top] = [frame.left + right, frame.top + up];
  reframe();
}

/** The point `fixed` stays where it is: the ground in the middle if that is in view. @param {number} factor @param {Point} [fixed] */
export function zoom(factor, fixed) {
  const level = frame.top > 0 && frame.top < frame.height ? 0 : frame.top - frame.height / 2;
  const { x, y } = fixed ?? { x: frame.left + frame.width / 2, y: level };
  const scale = Math.min(Math.max(frame.scale * factor, LEAST_SCALE), GREATEST_SCALE);
  const ratio = frame.scale / scale;
  Object.assign(frame, { scale, left: x + (frame.left - x) * ratio, top: y + (frame.top - y) * ratio });
  reframe();
}

function reframe() {
  [frame.width, frame.height] = [canvas.clientWidth / frame.scale, canvas.clientHeight / frame.scale];
  canvas.setAttribute("viewBox", `${frame.left} ${-frame.top} ${frame.width} ${frame.height}`);
  const hatching = Array.from(
    { length: 90 },
    (_, i) => `M${frame.left + ((i + 1) * frame.width) / 90},0l-8,11`,
  );
  fill(
    scenery,
    svg("path", { class: "hatching", d: hatching.join("") }),
    svg("path", { class: "ground", d: `M${frame.left},0h${frame.width}` }),
  );
}

/** @param {MouseEvent} event @returns {Point} */
export function place(event) {
  const box = canvas.getBoundingClientRect();
  return {
    x: frame.left + (event.clientX - box.left) / frame.scale,
    y: frame.top - (event.clientY - box.top) / frame.scale,
  };
}

/** @param {Point} from @param {number} angle @param {number} length */
const toward = (from, angle, length) => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});

/** The control points of an edge. Parallel edges bow apart, and loops spread as petals. @param {Edge} edge @param {Sketch} sketch */
export function curve(edge, sketch) {
  const twins = sketch.filter(
    ({ from, to }) => (from === edge.from && to === edge.to) || (from === edge.to && to === edge.from),
  );
  const [{ from, to }, offset] = [twins[0], twins.indexOf(edge) - (twins.length - 1) / 2];
  if (from === to) {
    const step = Math.min(1.15, (from.y === 0 ? 2.4 : 5) / twins.length);
    const angle = Math.PI / 2 - offset * step;
    return [from, toward(from, angle - 0.55 * step, 72), toward(from, angle + 0.55 * step, 72), to];
  }
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const bulge =
    30 * offset + (from.y === 0 && to.y === 0 ? Math.sign(to.x - from.x) * (25 + 15 * twins.length) : 0);
  const middle = [0.25, 0.75].map((share) =>
    toward(toward(from, heading, share * distance(from, to)), heading + Math.PI / 2, bulge),
  );
  return [from, ...middle, to];
}

/** @param {Point[]} controls @param {number} t From 0 to 1. @returns {Point} */
function along(controls, t) {
  const weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
  const mean = (/** @type {"x" | "y"} */ axis) =>
    controls.reduce((sum, point, i) => sum + weights[i] * point[axis], 0);
  return { x: mean("x"), y: mean("y") };
}

/** The edge that passes nearest to a point, and where it does. @param {Sketch} sketch @param {Point} point */
export function nearestEdge(sketch, point) {
  /** @type {{ edge: Edge, place: Point, gap: number } | undefined} */
  let nearest;
  for (const edge of sketch) {
    const controls = curve(edge, sketch);
    const steps = Math.min(16 + Math.round(distance(edge.from, edge.to) / 4), 200);
    for (let step = 1; step < steps; step++) {
      const place = along(controls, step / steps);
      if (!nearest || distance(place, point) < nearest.gap)
        nearest = { edge, place, gap: distance(place, point) };
    }
  }
  return nearest;
}

/** @param {Edge} edge @param {Sketch} sketch */
function strokes(edge, sketch) {
  const [start, ...rest] = curve(edge, sketch).map((point) => `${point.x},${-point.y}`);
  const layers = edge.colour === "red" ? ["halo", "stroke", "core"] : ["halo", "stroke"];
  return layers.map((layer) => svg("path", { class: layer, d: `M${start}C${rest.join(" ")}` }));
}

/** @param {Point} point @param {number} r */
const dot = (point, r, kind = "") => svg("circle", { cx: point.x, cy: -point.y, r, class: kind });

/** @param {Sketch} sketch @param {Marks} marks */
export function draw(sketch, { floating = [], falling = [], winning = {}, choice }) {
  const hadFocus = picture.contains(document.activeElement);
  const edges = sketch.map((edge, i) => {
    const winners = Object.keys(winning).filter((player) => winning[player].includes(i));
    const kinds = {
      edge: true,
      [edge.colour]: true,
      wins: winners.length > 0,
      floating: floating.includes(i),
      falling: falling.includes(i),
    };
    const label = `${choice?.verb} ${edge.colour} edge ${i + 1}${winners.length > 0 ? `, which wins for ${winners.join(" and ")}` : ""}`;
    const centre = along(curve(edge, sketch), 0.5);
    const badge = [
      dot(centre, 5 + 3.5 * winners.length),
      svg("text", { x: centre.x, y: -centre.y }, winners.map((player) => player[0]).join("")),
    ];
    return svg(
      "g",
      {
        class: Object.keys(kinds)
          .filter((kind) => kinds[kind])
          .join(" "),
        ...(choice?.edges.includes(i) ? pressable(label, () => choice.act(i)) : {}),
      },
      ...strokes(edge, sketch),
      ...(winners.length > 0 ? badge : []),
    );
  });
  const staying = new Set(points(sketch.filter((_, i) => !falling.includes(i))));
  fill(
    picture,
    ...edges,
    ...points(sketch).map((point) => dot(point, 4.5, staying.has(point) ? "" : "falling")),
  );
  if (hadFocus) canvas.focus();
}

/** Shows the keyboard's cursor, the point that is held, and the edge being drawn. @param {Point} cursor @param {Point} [held] @param {Edge} [ghost] */
export function drawPen(cursor, held, ghost) {
  fill(
    overlay,
    ghost && svg("g", { class: `ghost ${ghost.colour}` }, ...strokes(ghost, [ghost])),
    held && dot(held, 6, "held"),
    svg("path", { class: "cursor", d: `M${cursor.x - 10},${-cursor.y}h20m-10,-10v20` }),
  );
}
