// The picture in hand, with those that Undo and Redo go to, and the game that is being played on it.

import { store } from "../store.js";
import { decode, encode } from "./sketch.js";

/** @import { Sketch } from "./sketch.js" */
/**
 * @typedef {object} Duel
 * @property {string} you
 * @property {Sketch} sketch What still stands.
 * @property {boolean} isYourTurn
 * @property {Sketch[]} earlier The position before each of your moves.
 */

const VERSION = 1;
/** So many earlier pictures outlast a reload. */
const KEPT = 20;

export class Drafts {
  /** @type {Sketch[]} */
  earlier = [];
  /** @type {Sketch[]} */
  later = [];
  /** @type {Duel | undefined} */
  duel;
  /** A game that another picture has interrupted. It goes on when its own comes back. @type {{ on: string, duel: Duel } | undefined} */
  #paused;
  /** The picture that this tab last read or wrote. @type {unknown} */
  #stored;

  /** @param {Sketch} first The picture for a first visit. */
  constructor(first) {
    this.now = first;
  }

  restore() {
    const [sketch, rest] = [store.get("sketch"), store.get("drafts")];
    this.#stored = sketch;
    if (typeof sketch === "string") this.now = decode(sketch);
    if (rest?.version !== VERSION) return;
    this.earlier = rest.earlier.map(decode);
    const { duel, on } = rest;
    this.#paused = duel && {
      on,
      duel: { ...duel, sketch: decode(duel.sketch), earlier: duel.earlier.map(decode) },
    };
    this.#resume();
  }

  save() {
    const theirs = store.get("sketch");
    // What another tab has drawn since is kept for Undo.
    if (typeof theirs === "string" && theirs !== this.#stored) this.earlier.push(decode(theirs));
    const { on, duel } = this.duel ? { on: encode(this.now), duel: this.duel } : (this.#paused ?? {});
    store.set("sketch", (this.#stored = encode(this.now)));
    store.set("drafts", {
      version: VERSION,
      earlier: this.earlier.slice(-KEPT).map(encode),
      on,
      duel: duel && { ...duel, sketch: encode(duel.sketch), earlier: duel.earlier.map(encode) },
    });
  }

  #resume() {
    if (this.#paused?.on === encode(this.now)) [this.duel, this.#paused] = [this.#paused.duel, undefined];
  }

  /** @param {Sketch} next */
  push(next) {
    if (this.duel) this.#paused = { on: encode(this.now), duel: this.duel };
    this.earlier.push(this.now);
    [this.now, this.later, this.duel] = [next, [], undefined];
  }

  /** @param {Sketch[]} from @param {Sketch[]} to */
  #shift(from, to) {
    const next = from.pop();
    if (next) to.push(this.now);
    this.now = next ?? this.now;
    this.#resume();
  }

  undo() {
    this.#shift(this.earlier, this.later);
  }

  redo() {
    this.#shift(this.later, this.earlier);
  }
}
