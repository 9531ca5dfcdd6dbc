// A picture as it is drawn: points, and edges between them. Every point with y = 0 is the ground.
// A sketch is never changed, so undo keeps the old ones.

/** @typedef {"blue" | "red" | "green"} Colour */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ from: Point, to: Point, colour: Colour }} Edge Edges meet where they share a point object. */
/** @typedef {readonly Edge[]} Sketch */

/** @type {Colour[]} */
export const COLOURS = ["blue", "red", "green"];
const VERSION = "2";

/** @param {Sketch} sketch */
export const points = (sketch) => [...new Set(sketch.flatMap((edge) => [edge.from, edge.to]))];

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The edges as the server takes them. @param {Sketch} sketch */
export function numbered(sketch) {
  const numbers = new Map(points(sketch).map((point, i) => [point, point.y === 0 ? 0 : i + 1]));
  return sketch.map((edge) => [numbers.get(edge.from), numbers.get(edge.to), edge.colour]);
}

/** @param {Sketch} sketch @param {Point} point @param {Point} place @returns {Sketch} */
export function moved(sketch, point, place) {
  return sketch.map(({ from, to, colour }) => ({
    from: from === point ? place : from,
    to: to === point ? place : to,
    colour,
  }));
}

/** The sketch with an edge made two, which meet at a new point. @param {Sketch} sketch @param {Edge} edge @param {Point} point @returns {Sketch} */
export function divided(sketch, edge, point) {
  return sketch.flatMap((other) =>
    other === edge
      ? [
          { ...edge, to: point },
          { ...edge, from: point },
        ]
      : other,
  );
}

/** The sketch in which lines meet where their ends are equal. @param {[number[], number[], Colour][]} lines @returns {Sketch} */
export function ofLines(lines, scale = 1) {
  /** @type {Map<string, Point>} */
  const known = new Map();
  /** @param {number[]} end */
  const point = (end) => {
    const found = known.get(`${end}`) ?? { x: Math.round(end[0] * scale), y: Math.round(end[1] * scale) };
    known.set(`${end}`, found);
    return found;
  };
  return lines.map(([from, to, colour]) => ({ from: point(from), to: point(to), colour }));
}

/** The text for a link: a version, the points, the edges, and their count, which tells if it is cut short. @param {Sketch} sketch */
export function encode(sketch) {
  const all = points(sketch);
  const edges = sketch.map((edge) => [
    all.indexOf(edge.from),
    all.indexOf(edge.to),
    COLOURS.indexOf(edge.colour),
  ]);
  return [
    VERSION,
    all.flatMap((point) => [point.x, point.y]).join("."),
    edges.flat().join("."),
    edges.length,
  ].join("_");
}

/** @param {string} text @returns {Sketch} */
export function decode(text) {
  const [version, ...parts] = text.split("_");
  if (Number(version) > Number(VERSION)) throw new Error("this link is of a later version");
  const damaged = new Error("this link is cut short or damaged");
  const count = version === "1" ? undefined : parts.pop();
  if (parts.length !== 2 || !parts.every((part) => /^(-?\d{1,6}(\.|$))*$/.test(part))) throw damaged;
  const [places, ends] = parts.map((part) => (part ? part.split(".").map(Number) : []));
  const all = Array.from({ length: places.length / 2 }, (_, i) => ({
    x: places[2 * i],
    y: Math.abs(places[2 * i + 1]),
  }));
  const sketch = Array.from({ length: Math.ceil(ends.length / 3) }, (_, i) => ({
    from: all[ends[3 * i]],
    to: all[ends[3 * i + 1]],
    colour: COLOURS[ends[3 * i + 2]],
  }));
  if (!sketch.every((edge) => edge.from && edge.to && edge.colour) || points(sketch).length !== all.length)
    throw damaged;
  if (version !== "1" && (version !== VERSION || count !== `${sketch.length}`)) throw damaged;
  return sketch;
}
