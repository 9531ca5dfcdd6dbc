// The notebook, which the browser keeps, and the list of functions beside it.

import { byId, field, fill, html, store } from "../dom.js";
import { Cell } from "./cell.js";
import { describe, registry } from "./completion.js";

const EXAMPLES = [
  "{0,*|0,*,^} + ^",
  "g = domineering(3,4)",
  "temperature({3||2|-1} + g)",
  "(omega+1) * (omega-1)",
];
const VERSION = 1;

/** @type {Cell[]} */
let cells = [];

function save() {
  /** @param {boolean} withAnswers */
  const saved = (withAnswers) => ({
    version: VERSION,
    cells: cells.map((cell) => ({
      text: cell.input.value,
      entered: cell.entered,
      shown: withAnswers ? cell.shown : undefined,
    })),
  });
  if (!store.set("notebook", saved(true))) store.set("notebook", saved(false));
}

/** @param {Cell} cell */
function context(cell) {
  return cells.slice(0, cells.indexOf(cell)).flatMap((earlier) => earlier.entered || []);
}

/** The empty line at the end. */
function last() {
  const cell = cells.at(-1);
  return cell && !cell.input.value ? cell : add("");
}

/** A name before an equals sign, before parameters and `:=`, or after `def`. */
const ASSIGNED = /[\p{L}_][\p{L}\d_]*(?=\s*:?=(?!=)|\([^;=]*\)\s*:=)|(?<=\bdef\s+)[\p{L}_][\p{L}\d_]*/gu;

/** @param {string} line @returns {string[]} */
const assigned = (line) => line.match(ASSIGNED) ?? [];

/**
 * Evaluates again those of the later lines that use these names, the last result, or each other.
 * @param {Cell[]} later @param {string[]} names
 */
async function refresh(later, names) {
  let follows = true;
  const stale = later.filter((cell) => {
    if (!cell.entered) return false;
    const words = cell.entered.split(/[^\p{L}\d_]+/u);
    follows = names.some((name) => cell.entered.includes(name)) || (follows && words.includes("_"));
    if (follows) names.push(...assigned(cell.entered));
    return follows;
  });
  for (const cell of stale) cell.forget();
  for (const cell of stale) {
    if (cell.element.isConnected && cell.input.value === cell.entered) await cell.run();
    save();
  }
}

/** @param {Cell} cell */
async function enter(cell) {
  const later = cells.slice(cells.indexOf(cell) + 1);
  const names = [cell.entered, cell.input.value].flatMap(assigned);
  if (!cell.input.value.trim()) {
    if (later.length === 0) return;
    later[0].input.focus();
    cells = cells.filter((other) => other !== cell);
    cell.stop();
    cell.element.remove();
    await refresh(later, names);
  } else {
    const next = later[0] ?? last();
    last();
    const [isAnswered] = await Promise.all([cell.run(), refresh(later, names)]);
    if (isAnswered && document.activeElement === cell.input) next.input.focus();
  }
  save();
}

/** @param {string} text */
function add(text) {
  const cell = new Cell(text, context);
  cell.input.addEventListener("input", save);
  cell.input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !event.isComposing) enter(cell);
    else if (step) cells[cells.indexOf(cell) + step]?.input.focus();
  });
  cells.push(cell);
  byId("cells").append(cell.element);
  return cell;
}

async function runAll() {
  last();
  for (const cell of cells.filter((cell) => cell.input.value.trim())) {
    if (cell.element.isConnected) await cell.run();
    save();
  }
}

function clear() {
  if (cells.length > 1 && !confirm("Clear the whole notebook?")) return;
  for (const cell of cells.splice(0)) cell.stop();
  fill(byId("cells"));
  last().input.focus();
  save();
}

async function list() {
  const wanted = field("find").value.trim().toLowerCase();
  const entries = (await registry).filter((entry) =>
    `${entry.name} ${entry.summary} ${entry.area}`.toLowerCase().includes(wanted),
  );
  /** @param {import("./completion.js").Entry} entry */
  const item = (entry) => {
    const click = () => {
      const cell = last();
      cell.input.value = entry.example;
      cell.input.focus();
      enter(cell);
    };
    return html("button", { title: `Try ${entry.example}`, click }, ...describe(entry));
  };
  /** @param {string} area */
  const group = (area) =>
    html(
      "details",
      { open: wanted !== "" },
      html("summary", {}, area),
      ...entries.filter((entry) => entry.area === area).map(item),
    );
  const areas = [...new Set(entries.map((entry) => entry.area))];
  fill(
    byId("reference"),
    ...areas.map(group),
    areas.length === 0 && html("p", { class: "hint" }, "No function matches."),
  );
}

function restore() {
  const saved =
    /** @type {{ version: number, cells: { text: string, entered?: string, shown?: import("./cell.js").Shown }[] } | null} */ (
      store.get("notebook")
    );
  if (saved?.version !== VERSION) return false;
  for (const cell of cells.splice(0)) cell.stop();
  fill(byId("cells"));
  for (const { text, entered, shown } of saved.cells) {
    const cell = add(text);
    cell.entered = shown?.input ?? entered ?? "";
    if (shown) cell.show(shown);
  }
  last();
  return true;
}

export function open() {
  if (cells.length > 0) return;
  if (!restore()) {
    EXAMPLES.forEach(add);
    runAll();
  }
  // All tabs show one notebook, so that none saves over another's lines.
  addEventListener("storage", (event) => event.key === "dicotic.notebook" && restore());
  byId("run-all").addEventListener("click", runAll);
  byId("clear-cells").addEventListener("click", clear);
  byId("find").addEventListener("input", list);
  list();
}
