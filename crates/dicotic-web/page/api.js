// Questions for the engine, wherever it runs.

import { send } from "./host.js";

/** A refusal, with the column of the input where that is known. */
export class Refusal extends Error {
  /** @param {{ kind: string, message: string, help?: string, column?: number }} error */
  constructor({ kind, message, help, column }) {
    super(help ? `${message}; ${help}` : message);
    this.column = column;
    /** Whether the question was never looked at, so that it may be answered if it is asked again. */
    this.isUnheard = kind === "host" || kind === "busy";
  }
}

/**
 * Aborting a question stops its work, at the cost of all that its worker has learnt.
 * @param {string} route @param {object} question @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function ask(route, question, signal) {
  const answer = await send(route, question, signal);
  signal?.throwIfAborted();
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/** One piece of work at a time: starting another stops the last. */
export class Latest {
  #controller = new AbortController();

  start() {
    this.stop();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  stop() {
    this.#controller.abort();
  }
}

/** A pause in which people can see a move. @param {number} milliseconds @param {AbortSignal} signal */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
