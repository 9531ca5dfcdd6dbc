// How one line of the notebook looks: its editor, and its answer or its prose.

import { Latest } from "../api.js";
import { fill, html } from "../dom.js";
import { micromark } from "../libraries.js";
import { editor } from "./editor.js";
import { present } from "./result.js";

/** @import { Line, Notebook, Result } from "./notebook.js" */

/** micromark writes any HTML in the text as text, and drops addresses that could run a script. @param {string} markdown */
function prose(markdown) {
  const template = html("template");
  template.innerHTML = micromark(markdown);
  // The page has its own first heading.
  for (const heading of template.content.querySelectorAll("h1, h2, h3, h4, h5")) {
    heading.replaceWith(
      html(/** @type {"h2"} */ (`h${Number(heading.tagName[1]) + 1}`), {}, ...heading.childNodes),
    );
  }
  // A notebook from a stranger must not make the browser fetch anything.
  for (const picture of template.content.querySelectorAll("img")) picture.replaceWith(picture.alt);
  return template.content;
}

export class Cell {
  #line;
  #notebook;
  #editor;
  #body = html("div", { "aria-live": "polite" });
  #state = html("p", { class: "state row hint" });
  #clock = html("span");
  #detail = new Latest();
  #isKnownStale = false;
  /** What is on the page, so that only changes are drawn. @type {{ result?: Result, state?: string }} */
  #drawn = {};

  /** @param {Line} line @param {Notebook} notebook @param {import("./editor.js").Keys} keys */
  constructor(line, notebook, keys) {
    this.#line = line;
    this.#notebook = notebook;
    this.#editor = editor(line.text, line.isProse, keys);
    this.#body.className = line.isProse ? "prose" : "result";
    this.element = html(
      "li",
      { class: line.isProse ? "text" : "cell" },
      this.#editor.dom,
      this.#state,
      this.#body,
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented) (notebook.stop([line]), this.stopDetail());
    });
    if (line.isProse) {
      this.#editor.contentDOM.addEventListener("blur", () => this.#showProse());
      this.#showProse();
    }
  }

  focus() {
    this.element.classList.remove("rendered");
    this.#editor.dispatch({ selection: { anchor: this.#editor.state.doc.length }, scrollIntoView: true });
    this.#editor.focus();
  }

  stopDetail() {
    this.#detail.stop();
  }

  destroy() {
    this.stopDetail();
    this.#editor.destroy();
    this.element.remove();
  }

  #showProse() {
    this.element.classList.toggle("rendered", this.#line.text.trim() !== "");
    const edit = html("button", { class: "quiet", click: () => this.focus() }, "Edit");
    fill(this.#body, html("div", { dblclick: () => this.focus() }, prose(this.#line.text)), edit);
  }

  update() {
    const line = this.#line;
    if (line.isProse) return;
    if (line.result !== this.#drawn.result) {
      this.stopDetail();
      fill(
        this.#body,
        ...(line.result ? present(line.result, () => this.#notebook.context(line), this.#detail) : []),
      );
    }
    const isStale = line.result !== undefined && !line.isCurrent;
    this.element.classList.toggle("stale", isStale);
    // Most outlines come before anyone could see the mark, so until then it only fades in.
    if (line.key !== undefined) this.#isKnownStale = isStale;
    this.element.classList.toggle("unchecked", isStale && !this.#isKnownStale);
    this.element.ariaBusy = `${line.isBusy || line.key === undefined}`;
    const state = line.run ? "Working…" : line.isQueued ? "Waiting…" : this.#isKnownStale ? "Stale" : "";
    const seconds = line.run ? Math.floor((performance.now() - line.run.since) / 1000) : 0;
    fill(this.#clock, seconds > 0 && `${seconds} s`);
    if (state !== this.#drawn.state) {
      const stop = html(
        "button",
        { click: () => (this.#notebook.stop([line]), this.#editor.focus()) },
        "Stop",
      );
      const advice = ": this line, or one that it reads, has changed. Enter runs it again.";
      fill(this.#state, ...(line.isBusy ? [state, this.#clock, stop] : [state !== "" && state + advice]));
    }
    this.#drawn = { result: line.result, state };
  }
}
