// The Hackenbush view: the editor, what the server says of the picture, and a game on it.

import { ask, Latest, pause } from "../api.js";
import { byId, complaint, copy, field, fill, html, store } from "../dom.js";
import { canvas, draw, fit } from "./canvas.js";
import { GALLERY } from "./gallery.js";
import { attach } from "./pen.js";
import { decode, encode, numbered, ofLines } from "./sketch.js";

/** @import { Sketch } from "./sketch.js" */

/** @type {Record<string, string>} */
const WINNERS = {
  L: "Left wins, whoever starts.",
  R: "Right wins, whoever starts.",
  N: "Whoever starts wins.",
  P: "Whoever starts loses.",
};
const KEYS = "With a keyboard: the arrows move, Enter taps, and Delete erases.";
/** @type {Record<string, string>} */
const HINTS = {
  draw: `Drag from the ground or a point, or tap both ends. Tap one point twice for a loop. ${KEYS}`,
  move: `Drag a point. Drop it on another to join them. ${KEYS}`,
  erase: "Press an edge to erase it.",
  play: "Left cuts blue, Right cuts red, and either cuts green. Whoever cannot cut loses.",
};

/** @type {Sketch} */
let sketch = Object.values(GALLERY)[0];
/** The sketches that Undo goes back to. @type {Sketch[]} */
let earlier = [];
/** @type {import("./canvas.js").Marks} */
let marks = {};
let tool = "blue";
let isOpened = false;
/** The game in progress, with what to restore after it. @type {{ you: string, start: Sketch, earlier: Sketch[] } | undefined} */
let duel;
const [analysis, turn] = [new Latest(), new Latest()];
const status = byId("bush-status");

/** @param {string} aspect @param {Sketch} subject @param {AbortSignal} [signal] */
const examine = (aspect, subject, signal) =>
  ask("hackenbush", { ask: aspect, edges: numbered(subject) }, signal);

function render() {
  /** @param {number} index */
  const erase = (index) => commit(sketch.filter((_, i) => i !== index));
  const choice =
    duel || tool !== "erase" ? marks.choice : { verb: "Erase", edges: [...sketch.keys()], act: erase };
  draw(sketch, { ...marks, choice, winning: field("show-cuts").checked ? marks.winning : {} });
  for (const button of byId("tools").querySelectorAll("button")) {
    [button.ariaPressed, button.disabled] = [`${!duel && button.value === tool}`, duel !== undefined];
  }
  field("undo-edge").disabled = earlier.length === 0;
  [byId("duel-start").hidden, byId("duel-end").hidden] = [duel !== undefined, !duel];
  fill(byId("canvas-hint"), HINTS[duel ? "play" : tool] ?? HINTS.draw);
}

function remember() {
  const link = encode(duel?.start ?? sketch);
  store.set("sketch", link);
  if (!byId("hackenbush").hidden) history.replaceState(null, "", `#hackenbush/${link}`);
}

/** Shows a sketch, and then what is known of it, the quickest answers first. @param {Sketch} next */
async function show(next) {
  [sketch, marks] = [next, {}];
  render();
  remember();
  const [signal, value, winner] = [analysis.start(), byId("value"), byId("winner")];
  const awaited = [winner, value];
  for (const place of awaited) fill(place, "…");
  try {
    const { text, winning, floating } = await examine("outcome", next, signal);
    marks = { ...marks, winning, floating };
    render();
    fill(
      winner,
      WINNERS[text],
      floating.length > 0 && " Faint edges do not reach the ground, and do not count.",
    );
    awaited.shift();
    const { unicode } = await examine("value", next, signal);
    value.classList.toggle("long", unicode.length > 30);
    fill(value, unicode.length > 5000 ? `${unicode.slice(0, 5000)} …` : unicode);
  } catch (error) {
    if (!signal.aborted) awaited.forEach((place, i) => fill(place, i === 0 && complaint(error)));
  }
}

/** @param {Sketch} next */
function commit(next) {
  earlier.push(sketch);
  fill(status);
  show(next);
}

/** @param {Sketch} next */
function load(next) {
  endDuel();
  dropPen();
  fit(next);
  commit(next);
}

/** Runs the next part of the game, in place of any other. @param {(signal: AbortSignal) => Promise<void>} part */
function proceed(part) {
  const signal = turn.start();
  part(signal).catch((error) => signal.aborted || fill(status, complaint(error)));
}

/** Cuts an edge, and lets fall what it held up. @param {number | undefined} index @param {AbortSignal} signal */
async function cut(index, signal) {
  const rest = sketch.filter((_, i) => i !== index);
  const { floating } = await examine("moves", rest, signal);
  if (floating.length > 0) {
    analysis.stop();
    draw(rest, { falling: floating });
    await pause(700, signal);
  }
  show(rest.filter((_, i) => !floating.includes(i)));
}

/** @param {string} you @param {AbortSignal} signal */
async function yourTurn(you, signal) {
  const edges = (await examine("moves", sketch, signal)).moves[you];
  /** @param {number} index */
  const act = (index) => {
    earlier.push(sketch);
    marks = {};
    render();
    proceed((next) => cut(index, next).then(() => enginesTurn(you, next)));
  };
  marks = { ...marks, choice: { verb: "Cut", edges, act } };
  fill(status, edges.length > 0 ? `Your move, as ${you}.` : "You have no move. The engine wins.");
  render();
}

/** @param {string} you @param {AbortSignal} signal */
async function enginesTurn(you, signal) {
  const engine = you === "Left" ? "Right" : "Left";
  const edges = (await examine("moves", sketch, signal)).moves[engine];
  if (edges.length === 0) return fill(status, "The engine has no move. You win.");
  fill(status, "The engine is thinking…");
  const [{ winning }] = await Promise.all([examine("outcome", sketch, signal), pause(500, signal)]);
  await cut(winning[engine][0] ?? edges.at(-1), signal);
  await yourTurn(you, signal);
}

/** @param {typeof yourTurn} first */
function startDuel(first) {
  const you = field("duel-side").value;
  dropPen();
  [duel, earlier] = [{ you, start: sketch, earlier }, []];
  proceed((signal) => cut(undefined, signal).then(() => first(you, signal)));
  render();
  canvas.focus();
}

function endDuel() {
  turn.stop();
  if (duel) [sketch, earlier, duel] = [duel.start, duel.earlier, undefined];
  fill(status);
}

function undo() {
  const [last, you] = [earlier.pop(), duel?.you];
  if (!last) return;
  dropPen();
  if (!you) fit([...last, ...sketch]);
  show(last);
  if (you) proceed((signal) => yourTurn(you, signal));
}

/** @param {() => Promise<unknown>} work */
const reporting = (work) => work().catch((error) => fill(status, complaint(error)));

/** @param {string} format */
async function download(format) {
  const { text, floating } = await examine(format, sketch);
  if (floating.length > 0) fill(status, "The file leaves out the faint edges. A link keeps them.");
  const href = URL.createObjectURL(new Blob([`${text}\n`]));
  html("a", { href, download: `hackenbush.${format === "tikz" ? "tex" : format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

async function upload() {
  const file = field("file").files?.[0];
  if (file && file.size > 500_000) throw new Error(`${file.name} is too large for the workbench`);
  const input = await file?.text();
  field("file").value = "";
  if (input === undefined) return;
  const { lines, notes } = await ask("layout", { input });
  load(ofLines(lines, 1.3));
  if (notes.length > 0) fill(status, `Note: ${notes.join(". ")}.`);
}

const dropPen = attach({
  sketch: () => sketch,
  tool: () => (duel ? "play" : tool),
  preview: (next) => draw(next, {}),
  commit,
});

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  "undo-edge": undo,
  "clear-edges": () => load([]),
  "show-cuts": render,
  "duel-first": () => startDuel(yourTurn),
  "duel-second": () => startDuel(enginesTurn),
  "duel-end": () => (endDuel(), show(sketch)),
  import: () => field("file").click(),
  link: () => copy(byId("link"), location.href),
};
for (const [id, act] of Object.entries(ACTIONS)) byId(id).addEventListener("click", act);
for (const button of byId("tools").querySelectorAll("button")) {
  button.addEventListener("click", () => (dropPen(), (tool = button.value), render()));
}
for (const button of byId("files").querySelectorAll("button")) {
  if (button.value) button.addEventListener("click", () => reporting(() => download(button.value)));
}
byId("file").addEventListener("change", () => reporting(upload));
fill(
  byId("gallery"),
  ...Object.entries(GALLERY).map(([name, picture]) => html("button", { click: () => load(picture) }, name)),
);
byId("hackenbush").addEventListener(
  "keydown",
  (event) => (event.ctrlKey || event.metaKey) && event.key === "z" && undo(),
);
new ResizeObserver(() => fit(duel?.start ?? sketch)).observe(canvas.parentElement ?? canvas);

/** @param {string} link */
export function open(link) {
  fit(duel?.start ?? sketch);
  if (isOpened && (!link || link === encode(duel?.start ?? sketch))) return remember();
  endDuel();
  const before = store.get("sketch");
  try {
    // A link replaces the last drawing, and Undo brings that back.
    if (!isOpened && typeof before === "string") sketch = decode(before);
    const linked = link && link !== encode(sketch) && decode(link);
    if (linked) [earlier, sketch] = [[...earlier, sketch], linked];
  } catch (error) {
    fill(status, complaint(error));
  }
  isOpened = true;
  fit(sketch);
  show(sketch);
}
