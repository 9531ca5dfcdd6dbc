// A notebook on the page: its cells, and what the keys and the toolbar do to them.

import { byId, field, fill } from "../dom.js";
import { Cell } from "./cell.js";
import { Line, Notebook } from "./notebook.js";
import { ofScript } from "./script.js";

/** @import { Contents } from "./shelf.js" */

export class Sheet {
  /** @type {Map<Line, Cell>} */
  #cells = new Map();
  /** The line that the toolbar acts on. @type {Line | undefined} */
  #active;
  #fail;

  /** @param {Omit<Contents, "name">} contents @param {{ save: () => void, fail: (error: unknown) => void }} watcher */
  constructor({ lines, removed }, watcher) {
    this.#fail = watcher.fail;
    this.removed = removed;
    const ending = lines.length === 0 || lines.at(-1)?.text || lines.at(-1)?.isProse ? [{ text: "" }] : [];
    this.notebook = new Notebook([...lines, ...ending], { ...watcher, show: () => this.#show() });
    fill(byId("cells"));
    this.#show();
    this.notebook.outline().catch(watcher.fail);
  }

  get #lines() {
    return this.notebook.lines;
  }

  contents() {
    return { lines: this.#lines.map((line) => line.kept()), removed: this.removed };
  }

  close() {
    this.stopAll();
    for (const cell of this.#cells.values()) cell.destroy();
    this.#show = () => {};
  }

  #show = () => {
    const present = new Set(this.#lines);
    for (const [line, cell] of this.#cells)
      if (!present.has(line)) (cell.destroy(), this.#cells.delete(line));
    let next = byId("cells").firstElementChild;
    for (const line of this.#lines) {
      const cell = this.#cells.get(line) ?? this.#cellFor(line);
      if (cell.element === next) next = next.nextElementSibling;
      else byId("cells").insertBefore(cell.element, next);
      cell.element.classList.toggle("active", line === this.#active);
      cell.update();
    }
    field("undo-removal").disabled = !this.removed;
  };

  /** @param {Line} line */
  #cellFor(line) {
    const cell = new Cell(line, this.notebook, {
      edit: (text) => this.notebook.edit(line, text),
      enter: () => this.#enter(line),
      go: (step) => this.#focus(this.#lines[this.#lines.indexOf(line) + step]),
      move: (step) => this.move(step),
      remove: () => line !== this.#lines.at(-1) && this.remove(-1),
      variables: () => {
        const above = this.#lines.slice(0, this.#lines.indexOf(line));
        return [...new Set(above.flatMap((earlier) => earlier.assigns))];
      },
    });
    cell.element.addEventListener("focusin", () => {
      this.#cells.get(this.#active ?? line)?.element.classList.remove("active");
      this.#active = line;
      cell.element.classList.add("active");
    });
    this.#cells.set(line, cell);
    return cell;
  }

  /** @param {Line | undefined} line */
  #focus(line) {
    if (line) this.#cells.get(line)?.focus();
  }

  /** The empty line at the end. */
  #last() {
    const last = this.#lines.at(-1);
    if (!last || last.text || last.isProse)
      this.notebook.splice(this.#lines.length, 0, new Line({ text: "" }));
    return this.#lines[this.#lines.length - 1];
  }

  get #place() {
    const place = this.#active ? this.#lines.indexOf(this.#active) : -1;
    return place < 0 ? this.#lines.length - 1 : place;
  }

  /** Gives each statement of a line a line of its own, as a script would. @param {Line} line */
  async #split(line) {
    const { text } = line;
    if (line.isProse || !text.includes("\n") || text === line.entered) return [line];
    const parts = await ofScript(text);
    const place = this.#lines.indexOf(line);
    if (place < 0 || line.text !== text || (parts.length === 1 && !parts[0].isProse)) return [line];
    const lines = parts.map((kept) => new Line(kept));
    this.notebook.splice(place, 1, ...lines);
    return lines;
  }

  /** @param {Line[]} lines */
  async #run(lines) {
    try {
      const statements = [];
      for (const line of lines) statements.push(...(await this.#split(line)));
      await this.notebook.enter(statements);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {Line} line */
  #enter(line) {
    if (!line.text.trim()) return line === this.#lines.at(-1) || this.remove(0);
    this.#last();
    this.#focus(this.#lines.slice(this.#lines.indexOf(line) + 1).find((next) => !next.isProse));
    this.#run([line]);
  }

  runAll() {
    this.#last();
    return this.#run(this.notebook.code);
  }

  stopAll() {
    this.notebook.stop(this.#lines);
    for (const cell of this.#cells.values()) cell.stopDetail();
  }

  /** Runs a new line at the end. @param {string} text */
  append(text) {
    const line = new Line({ text });
    this.notebook.splice(this.#lines.indexOf(this.#last()), 0, line);
    this.#focus(this.#last());
    this.#run([line]);
  }

  /** Above the active line. @param {boolean} isProse */
  insert(isProse) {
    const line = new Line({ text: "", isProse });
    this.notebook.splice(this.#place, 0, line);
    this.#focus(line);
  }

  /** @param {number} step */
  move(step) {
    const [line, first] = [this.#lines[this.#place], Math.min(this.#place, this.#place + step)];
    if (first < 0 || first + 1 >= this.#lines.length) return;
    this.notebook.splice(first, 2, this.#lines[first + 1], this.#lines[first]);
    this.#last();
    this.#focus(line);
    this.#run([]);
  }

  /** Removes the active line, and goes to the one that is `step` from its place. @param {number} step */
  remove(step) {
    const place = this.#place;
    this.#takeOut(place, 1);
    this.#focus(this.#lines[Math.max(0, place + step)]);
  }

  clear() {
    this.#takeOut(0, this.#lines.length);
    this.#focus(this.#last());
  }

  /** @param {number} place @param {number} count */
  #takeOut(place, count) {
    /** A line that was emptied comes back as it was last entered. @param {Line} line */
    const kept = (line) => ({ ...line.kept(), text: line.text.trim() ? line.text : (line.entered ?? "") });
    const lines = this.#lines
      .slice(place, place + count)
      .map(kept)
      .filter(({ text }) => text.trim());
    if (lines.length > 0) this.removed = { place, lines };
    this.notebook.splice(place, count);
    this.#last();
    this.#run([]);
  }

  /** Puts back what was last removed, and keeps all that has been typed since. */
  undo() {
    const { place = 0, lines = [] } = this.removed ?? {};
    const restored = lines.map((kept) => new Line(kept));
    this.removed = undefined;
    this.notebook.splice(Math.min(place, this.#lines.length - 1), 0, ...restored);
    this.#focus(this.#last());
    this.#run([]);
  }
}
