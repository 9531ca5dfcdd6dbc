// How the hydra looks.

import { html, pressable, svg } from "../dom.js";
import { formula } from "../formula.js";

/** @typedef {{ count: string, head: number | null, branches: Branch[] }} Branch */

/** Up to this many heads every copy is drawn. Past it, equal branches are drawn once with their count. */
const SPELT_OUT = 26;
const [RISE, STEP] = [62, 30];

/** @param {Branch[]} branches @returns {number} */
const heads = (branches) =>
  branches.reduce((sum, branch) => sum + Number(branch.count) * heads(branch.branches), 0) || 1;

/** @param {{ ordinal: string, branches: Branch[] | null }} scene @param {import("./boards.js").Table} table */
export function hydra({ ordinal, branches }, { play }) {
  if (!branches)
    return [html("p", {}, "The hydra is too large to draw. Type the number of a head, or take a hint.")];
  const spellsOut = heads(branches) <= SPELT_OUT;
  /** @type {SVGElement[][]} */
  const [necks, nodes] = [[], []];
  let [right, top] = [0, 0];

  /** Draws a node and all above it, and gives its x. @param {Branch} branch @param {number} y @returns {number} */
  function grow({ count, head, branches }, y) {
    const tips = branches.flatMap((branch) =>
      Array.from({ length: spellsOut ? Number(branch.count) : 1 }, () => grow(branch, y - RISE)),
    );
    const x = tips.length > 0 ? (tips[0] + tips[tips.length - 1]) / 2 : (right += STEP);
    top = Math.min(top, y);
    necks.push(
      ...tips.map((tip) => svg("path", { d: `M${x},${y}Q${tip},${y - RISE / 4} ${tip},${y - RISE}` })),
    );
    const face = [
      svg("circle", { cx: x, cy: y, r: head ? 13 : 5 }),
      head !== null && svg("text", { x, y }, `${head}`),
    ];
    nodes.push(svg("g", head ? pressable(`Chop head ${head}`, () => play?.(`${head}`)) : {}, ...face));
    if (!spellsOut && count !== "1") {
      nodes.push(svg("text", { x: x + (head ? 15 : 8), y: y + 4 }, `×${count}`));
      right = Math.max(right, x + 8 * count.length + 12);
    }
    return x;
  }

  const root = grow({ count: "1", head: null, branches }, 0);
  const [width, height] = [right + STEP, 30 - top];
  const tree = svg(
    "svg",
    { class: "hydra", viewBox: `0 ${top - 20} ${width} ${height}`, width, height },
    svg("path", { d: `M${root - 24},0h48` }),
    ...necks,
    ...nodes,
  );
  return [
    tree,
    html(
      "output",
      { class: ordinal.length > 40 ? "answer long" : "answer", "aria-label": "Ordinal", tabindex: 0 },
      ...formula(ordinal),
    ),
  ];
}
