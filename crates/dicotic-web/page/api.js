// The server's API. Aborting a request stops its work.

/** A refusal, with the column of the input where that is known. */
export class Refusal extends Error {
  /** @param {{ message: string, help?: string, column?: number }} error */
  constructor({ message, help, column }) {
    super(help ? `${message}; ${help}` : message);
    this.column = column;
  }
}

/** @param {string} route @param {object} question @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(route, question, signal) {
  let answer;
  try {
    const headers = { "content-type": "application/json" };
    answer = await (
      await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(question), signal })
    ).json();
  } catch {
    throw new Refusal({
      message: signal?.aborted ? "stopped" : "the server does not answer: is dicotic serve running?",
    });
  }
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
