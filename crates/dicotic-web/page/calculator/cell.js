// One line of the notebook, and its answer.

import { ask, Latest, Refusal } from "../api.js";
import { complaint, copy, fill, html } from "../dom.js";
import { formula } from "../formula.js";
import { complete } from "./completion.js";
import { abridged, figure, image, working } from "./details.js";

/**
 * @typedef {object} Shown
 * @property {string} input
 * @property {string} unicode
 * @property {string} latex
 * @property {string | null} svg
 * @property {string[]} notes
 * @property {string[]} [printed]
 */

/** The input again, with the word at fault marked. @param {string} input @param {number} column */
function marked(input, column) {
  const characters = [...input];
  const rest = characters.slice(column - 1).join("");
  const fault = rest.match(/^(\w+|.)/u)?.[0] ?? "";
  return html(
    "pre",
    {},
    characters.slice(0, column - 1).join(""),
    html("mark", {}, fault || " "),
    rest.slice(fault.length),
  );
}

export class Cell {
  /** @type {Shown | undefined} */
  shown;
  /** The text that was last entered, whether or not it has an answer. */
  entered = "";
  #work = new Latest();
  #result = html("div", { class: "result", "aria-live": "polite" });
  #context;

  /** @param {string} text @param {(cell: Cell) => string[]} context The lines before a cell. */
  constructor(text, context) {
    this.#context = context;
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    this.input = html("input", { ...plain, "aria-label": "Expression", placeholder: "{0,*|0} + 1/2" });
    this.input.value = text;
    this.element = html("li", { class: "cell" }, this.input, complete(this.input), this.#result);
    this.input.addEventListener("input", () => this.#markStale());
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.stop());
  }

  stop() {
    this.#work.stop();
  }

  /** Drops an answer that an earlier line has outdated. */
  forget() {
    this.shown = undefined;
    fill(this.#result);
  }

  #markStale() {
    this.#result.classList.toggle("stale", this.shown !== undefined && this.shown.input !== this.input.value);
  }

  /**
   * Asks, with a way to stop shown in `place` meanwhile, and any refusal afterwards.
   * @param {string} route @param {string} input @param {HTMLElement} place
   */
  async #ask(route, input, place) {
    const waiting = html(
      "p",
      { class: "row hint" },
      "Working…",
      html("button", { click: () => this.stop() }, "Stop"),
    );
    const signal = this.#work.start();
    fill(place, waiting);
    try {
      return await ask(route, { input, context: this.#context(this) }, signal);
    } catch (error) {
      const column = error instanceof Refusal ? error.column : undefined;
      const message = html("p", {}, complaint(signal.aborted ? "stopped" : error));
      if (waiting.isConnected) fill(place, column !== undefined && marked(input, column), message);
    }
  }

  /** Evaluates the line, and says whether that gave an answer. */
  async run() {
    [this.shown, this.entered] = [undefined, this.input.value];
    const answer = await this.#ask("show", this.input.value, this.#result);
    if (answer)
      this.show({
        input: answer.input,
        unicode: answer.unicode,
        latex: answer.latex,
        svg: answer.svg,
        notes: answer.notes,
        printed: answer.printed,
      });
    return Boolean(answer);
  }

  /** @param {Shown} shown */
  show(shown) {
    this.shown = shown;
    const detail = html("div", { class: "detail" });
    /** @param {string} label @param {string} route @param {(answer: any) => Node} present */
    const toggle = (label, route, present) => {
      const click = async () => {
        const opens = button.ariaExpanded !== "true";
        for (const other of toggles) other.ariaExpanded = `${opens && other === button}`;
        this.stop();
        fill(detail);
        const answer = opens && (await this.#ask(route, shown.input, detail));
        if (answer) fill(detail, present(answer));
      };
      const button = html("button", { class: "quiet", "aria-expanded": "false", click }, label);
      return button;
    };
    /** @type {HTMLButtonElement[]} */
    const toggles = [
      toggle("Explain", "explain", working),
      toggle("Draw", "draw", figure),
      toggle("Thermograph", "thermograph", ({ text }) => image(text, `The thermograph of ${shown.input}`)),
    ];
    /** @type {HTMLButtonElement} */
    const latex = html("button", { class: "quiet", click: () => copy(latex, shown.latex) }, "Copy LaTeX");
    fill(
      this.#result,
      shown.printed && html("pre", { class: "detail" }, abridged(shown.printed.join("\n"))),
      html(
        "output",
        { class: shown.unicode.length > 60 ? "answer long" : "answer" },
        ...formula(abridged(shown.unicode)),
      ),
      html("span", {}, ...toggles, latex),
      ...shown.notes.map((note) => html("p", { class: "hint" }, `Note: ${note}`)),
      shown.svg && html("div", { class: "detail" }, image(shown.svg, "The position")),
      detail,
    );
    this.#markStale();
  }
}
