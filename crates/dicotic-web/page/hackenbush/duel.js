// A game of Hackenbush against the engine.

import { ask, Latest, pause } from "../api.js";
import { byId, complaint, fill, html } from "../dom.js";
import { numbered } from "./sketch.js";

/** @import { Duel } from "./drafts.js" */
/** @import { Sketch } from "./sketch.js" */
/**
 * @typedef {object} Stage
 * @property {() => void} show Draws and stores the duel as it stands.
 * @property {(rest: Sketch, falling: number[]) => void} fall
 * @property {(edges: number[], act: (index: number) => void) => void} offer
 */

const turn = new Latest();
const status = byId("bush-status");

/** @param {string} aspect @param {Sketch} sketch @param {AbortSignal} [signal] @param {object} [more] */
export const examine = (aspect, sketch, signal, more) =>
  ask("hackenbush", { ask: aspect, edges: numbered(sketch), ...more }, signal);

export const stop = () => turn.stop();

/** Goes on with the game from wherever it stands, after your cut if you have made one. @param {Duel} duel @param {Stage} stage @param {number} [yours] */
export async function proceed(duel, stage, yours) {
  const signal = turn.start();
  const engine = duel.you === "Left" ? "Right" : "Left";

  /** Cuts an edge, and lets fall what it held up. @param {number | undefined} index */
  async function cut(index) {
    const rest = duel.sketch.filter((_, i) => i !== index);
    const { floating } = await examine("moves", rest, signal);
    if (index === undefined && floating.length === 0) return;
    if (floating.length > 0) (stage.fall(rest, floating), await pause(700, signal));
    if (index !== undefined && duel.isYourTurn) duel.earlier.push(duel.sketch);
    if (index !== undefined) duel.isYourTurn = !duel.isYourTurn;
    duel.sketch = rest.filter((_, i) => !floating.includes(i));
    stage.show();
  }

  try {
    await cut(yours);
    let remark = "";
    if (!duel.isYourTurn) {
      fill(status, "The engine is thinking…");
      const advice = examine("advice", duel.sketch, signal, { right_starts: engine === "Right" });
      const [{ edge, wins }] = await Promise.all([advice, pause(500, signal)]);
      if (edge === null) return fill(status, "The engine has no move. You win.");
      if (wins === null) remark = "The engine's cut is not proved best. ";
      await cut(edge);
    }
    const edges = (await examine("moves", duel.sketch, signal)).moves[duel.you];
    stage.offer(edges, (index) => (stage.offer([], () => {}), proceed(duel, stage, index)));
    fill(
      status,
      edges.length > 0 ? `${remark}Your move, as ${duel.you}.` : "You have no move. The engine wins.",
    );
  } catch (error) {
    const retry = html("button", { click: () => (stage.show(), proceed(duel, stage)) }, "Try again");
    if (!signal.aborted) fill(status, complaint(error), " ", retry);
  }
}
