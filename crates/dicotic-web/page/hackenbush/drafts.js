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

  /** @param {Sketch} first The picture for a first visit. */
  constructor(first) {
    this.now = first;
  }

  restore() {
    const [sketch, rest] = [store.get("sketch"), store.get("drafts")];
    if (typeof sketch === "string") this.now = decode(sketch);
    if (rest?.version !== VERSION) return;
    this.earlier = rest.earlier.map(decode);
    const { duel } = rest;
    this.duel = duel && { ...duel, sketch: decode(duel.sketch), earlier: duel.earlier.map(decode) };
  }

  save() {
    const { duel } = this;
    store.set("sketch", encode(this.now));
    store.set("drafts", {
      version: VERSION,
      earlier: this.earlier.slice(-KEPT).map(encode),
      duel: duel && { ...duel, sketch: encode(duel.sketch), earlier: duel.earlier.map(encode) },
    });
  }

  /** @param {Sketch} next */
  push(next) {
    this.earlier.push(this.now);
    [this.now, this.later, this.duel] = [next, [], undefined];
  }

  /** @param {Sketch[]} from @param {Sketch[]} to */
  #shift(from, to) {
    const next = from.pop();
    if (next) to.push(this.now);
    this.now = next ?? this.now;
  }

  undo() {
    this.#shift(this.earlier, this.later);
  }

  redo() {
    this.#shift(this.later, this.earlier);
  }
}
