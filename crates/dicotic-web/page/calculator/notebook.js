// The lines of a notebook, and the order in which they run.
//
// The rule: an answer is what running the lines from the top would give, or it is marked as stale. The engine's
// outline gives each line a key, which changes with its text and with the keys of the lines that it reads. An answer
// keeps the key under which it was found, and is current just while the two agree.

import { ask, Refusal } from "../api.js";

/**
 * @typedef {object} Shown
 * @property {string} [kind]
 * @property {string} unicode
 * @property {string} latex
 * @property {string | null} svg
 * @property {string[][] | null} [rows]
 * @property {string[]} notes
 * @property {string[]} [printed]
 */
/**
 * @typedef {object} Result
 * @property {string} input
 * @property {string} key
 * @property {string[]} [assigns]
 * @property {Shown} [shown]
 * @property {{ message: string, column?: number, isStop?: boolean }} [error]
 */
/** @typedef {{ text: string, isProse?: boolean, result?: Result }} Kept What is stored of a line. */

/** A line that has run for this long lets the next start beside it, up to so many at once. */
const [SLOW, MOST_AT_ONCE] = [300, 3];

export class Line {
  /** Unknown from an edit above it until the next outline. @type {string | undefined} */
  key;
  /** Its key when a change was last entered. @type {string | undefined} */
  settledKey;
  /** @type {{ line: Line, name: string }[]} */
  needs = [];
  /** It has `_` at least, unless the line is blank. @type {string[]} */
  assigns = [];
  isQueued = false;
  /** @type {{ since: number, key: string, input: string, controller: AbortController } | undefined} */
  run;

  /** @param {Kept} kept */
  constructor({ text, isProse = false, result }) {
    this.text = text;
    this.isProse = isProse;
    this.result = result;
    /** The text that was last entered. */
    this.entered = result?.input;
    this.settledKey = result?.key;
  }

  get isCurrent() {
    return this.result !== undefined && this.result.key === this.key;
  }

  get isBusy() {
    return this.isQueued || this.run !== undefined;
  }

  /** @returns {Kept} */
  kept() {
    return { text: this.text, isProse: this.isProse || undefined, result: this.result };
  }
}

export class Notebook {
  /** Counts the edits. The outline is of the edition that is `#outlined`. */
  #edition = 0;
  #outlined = -1;
  /** @type {Promise<void> | undefined} */
  #outlining;
  #watcher;
  /** Texts that the engine cannot even outline, each with its refusal. @type {Map<string, string>} */
  #unreadable = new Map();

  /**
   * @param {Kept[]} lines
   * @param {{ show: () => void, save: () => void, fail: (error: unknown) => void }} watcher
   */
  constructor(lines, watcher) {
    this.lines = lines.map((kept) => new Line(kept));
    this.#watcher = watcher;
  }

  get code() {
    return this.lines.filter((line) => !line.isProse);
  }

  /** The texts of the lines of code above. @param {Line} line */
  context(line) {
    const { code } = this;
    return code.slice(0, code.indexOf(line)).map((earlier) => this.#sent(earlier));
  }

  /** A text that is unreadable goes as a broken line with the same start, so that it stops no other. @param {Line} line */
  #sent({ text }) {
    return this.#unreadable.has(text) ? `${text.slice(0, 100)}\n\0` : text;
  }

  /** After a refusal of the whole, finds the lines that are refused alone. @param {Line[]} code @param {unknown} refusal */
  async #findUnreadable(code, refusal) {
    /** @param {unknown} error */
    const messageOf = (error) => {
      if (error instanceof Refusal && !error.isUnheard) return error.message;
      throw error;
    };
    const known = this.#unreadable.size;
    messageOf(refusal);
    for (const text of code.map((line) => this.#sent(line))) {
      await ask("outline", { lines: [text] }).catch((error) => this.#unreadable.set(text, messageOf(error)));
    }
    if (this.#unreadable.size === known) throw refusal;
  }

  /** @param {Line} line @param {string} text */
  edit(line, text) {
    line.text = text;
    this.#changedFrom(line.isProse ? Infinity : this.lines.indexOf(line));
  }

  /** As `splice` of an array. @param {number} place @param {number} count @param {Line[]} added */
  splice(place, count, ...added) {
    const removed = this.lines.splice(place, count, ...added);
    for (const line of removed) if (!added.includes(line)) this.#drop(line);
    this.#changedFrom(place);
    return removed;
  }

  /** @param {number} place */
  #changedFrom(place) {
    this.#edition++;
    for (const line of this.lines.slice(place)) line.key = undefined;
    this.#watcher.show();
    this.#watcher.save();
    this.outline().catch(this.#watcher.fail);
  }

  /** Brings every key up to date. */
  async outline() {
    while (this.#outlined !== this.#edition) {
      this.#outlining ??= this.#askForOutline().finally(() => (this.#outlining = undefined));
      await this.#outlining;
    }
  }

  async #askForOutline() {
    const [edition, code] = [this.#edition, this.code];
    /** @type {{ lines: { key: string, assigns: string[], needs: { line: number, name: string }[] }[] } | undefined} */
    const outline = await ask("outline", { lines: code.map((line) => this.#sent(line)) }).catch((error) =>
      this.#findUnreadable(code, error),
    );
    if (!outline || edition !== this.#edition) return;
    outline.lines.forEach(({ key, assigns, needs }, i) =>
      Object.assign(code[i], {
        key,
        assigns,
        needs: needs.map(({ line, name }) => ({ line: code[line], name })),
      }),
    );
    this.#outlined = edition;
    this.#advance();
  }

  /**
   * Runs these lines, those above that they need, and those below that the changes since the last entry have outdated.
   * @param {Line[]} asked
   */
  async enter(asked) {
    await this.outline();
    const { code } = this;
    const wanted = new Set(asked);
    for (const line of code.toReversed()) {
      if (!wanted.has(line)) continue;
      for (const need of line.needs) if (!need.line.isCurrent) wanted.add(need.line);
    }
    /** @type {Set<Line>} */
    const halfEdited = new Set();
    for (const line of code) {
      const needs = line.needs.map((need) => need.line);
      if (!wanted.has(line) && (line.entered !== line.text || needs.some((need) => halfEdited.has(need)))) {
        halfEdited.add(line);
        continue;
      }
      const isOutdated = line.key !== line.settledKey && !line.isCurrent;
      // What failed, or never ran, for want of a line may succeed once that has run.
      const gainsNeed = !(line.isCurrent && line.result?.shown) && needs.some((need) => wanted.has(need));
      if (isOutdated || gainsNeed) wanted.add(line);
      line.settledKey = line.key;
    }
    for (const line of code.filter((line) => wanted.has(line))) {
      line.entered = line.text;
      if (line.run && line.run.key === line.key) continue;
      this.#drop(line);
      line.isQueued = true;
    }
    this.#advance();
  }

  /** Starts whatever can start. */
  #advance() {
    const queued = this.#outlined === this.#edition ? this.code.filter((line) => line.isQueued) : [];
    for (const line of queued) {
      if (line.needs.some((need) => need.line.isBusy)) continue;
      const refusal = this.#unreadable.get(line.text);
      const failed = line.needs.find((need) => need.line.result?.error);
      if (line.entered !== line.text || line.needs.some((need) => !need.line.isCurrent)) {
        line.isQueued = false;
      } else if (line.assigns.length === 0) {
        this.#settle(line, undefined);
      } else if (refusal !== undefined) {
        this.#settle(line, { input: line.text, key: line.key ?? "", error: { message: refusal } });
      } else if (failed) {
        const isStop = failed.line.result?.error?.isStop;
        const fate = isStop ? "was stopped" : "has an error";
        const message =
          failed.name === "_" ? `the line before ${fate}` : `${failed.name} ${fate} in an earlier line`;
        this.#settle(line, { input: line.text, key: line.key ?? "", error: { message, isStop } });
      } else if (this.#hasRoom()) {
        this.#start(line);
      }
    }
    this.#watcher.show();
  }

  #hasRoom() {
    const runs = this.lines.flatMap((line) => line.run ?? []);
    return runs.length < MOST_AT_ONCE && runs.every((run) => performance.now() - run.since >= SLOW);
  }

  /** @param {Line} line */
  async #start(line) {
    const { text: input, key = "", assigns } = line;
    const controller = new AbortController();
    [line.isQueued, line.run] = [false, { since: performance.now(), key, input, controller }];
    const ticks = setInterval(() => this.#advance(), SLOW + 20);
    try {
      const question = { input, context: this.context(line) };
      const { kind, unicode, latex, svg, rows, notes, printed } = await ask(
        "show",
        question,
        controller.signal,
      );
      this.#settle(line, { input, key, assigns, shown: { kind, unicode, latex, svg, rows, notes, printed } });
    } catch (error) {
      if (error instanceof Refusal && !error.isUnheard) {
        this.#settle(line, { input, key, error: { message: error.message, column: error.column } });
      } else if (!controller.signal.aborted) {
        // Nothing was learnt, so what is shown stays.
        for (const other of this.lines) if (other === line || other.isQueued) this.#drop(other);
        this.#watcher.fail(error);
      }
    }
    clearInterval(ticks);
    this.#advance();
  }

  /** @param {Line} line @param {Result | undefined} result */
  #settle(line, result) {
    Object.assign(line, { result, isQueued: false, run: undefined });
    this.#watcher.save();
  }

  /** @param {Line} line */
  #drop(line) {
    line.run?.controller.abort();
    [line.isQueued, line.run] = [false, undefined];
  }

  /** An answer that was found before, and still holds, stays. @param {Line[]} lines */
  stop(lines) {
    for (const line of lines) {
      const { run, result } = line;
      this.#drop(line);
      if (run && !(result?.key === run.key && result.shown)) {
        this.#settle(line, { input: run.input, key: run.key, error: { message: "stopped", isStop: true } });
      }
    }
    this.#advance();
  }
}
