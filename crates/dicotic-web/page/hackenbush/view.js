// The Hackenbush view: the editor, what the engine says of the picture, and its files.

import { ask, Latest } from "../api.js";
import { byId, complaint, copy, field, fill, html, onClicks, onSubmit } from "../dom.js";
import { pickedFile, saveFile } from "../files.js";
import { canvas, curve, draw, fit, zoom } from "./canvas.js";
import { Drafts } from "./drafts.js";
import { examine, proceed, stop } from "./duel.js";
import { GALLERY } from "./gallery.js";
import { attach } from "./pen.js";
import { decode, encode, ofLines } from "./sketch.js";

/** @import { Sketch } from "./sketch.js" */

/** @type {Record<string, string>} */
const WINNERS = {
  L: "Left wins, whoever starts.",
  R: "Right wins, whoever starts.",
  N: "Whoever starts wins.",
  P: "Whoever starts loses.",
};
/** @type {Record<string, string>} */
const HINTS = {
  draw: "Drag from the ground, a point or an edge, or tap both ends. Tap one point twice for a loop.",
  move: "Drag a point, and drop it on another to join them. Drag the sky to look around.",
  erase: "Press an edge to erase it.",
  play: "Left cuts blue, Right cuts red, and either cuts green. Whoever cannot cut loses.",
};

const drafts = new Drafts(Object.values(GALLERY)[0]);
/** @type {import("./canvas.js").Marks} */
let marks = {};
let tool = "blue";
let isOpened = false;
const analysis = new Latest();
const status = byId("bush-status");

const standing = () => drafts.duel?.sketch ?? drafts.now;

function render() {
  const { duel, now } = drafts;
  /** @param {number} index */
  const erase = (index) => commit(now.filter((_, i) => i !== index));
  const choice =
    duel || tool !== "erase" ? marks.choice : { verb: "Erase", edges: [...now.keys()], act: erase };
  draw(standing(), { ...marks, choice, winning: field("show-cuts").checked ? marks.winning : {} });
  for (const button of byId("tools").querySelectorAll("button")) {
    [button.ariaPressed, button.disabled] = [`${!duel && button.value === tool}`, duel !== undefined];
  }
  field("undo-edge").disabled = (duel ?? drafts).earlier.length === 0;
  field("redo-edge").disabled = duel !== undefined || drafts.later.length === 0;
  [byId("duel-start").hidden, byId("duel-end").hidden] = [duel !== undefined, !duel];
  fill(byId("canvas-hint"), HINTS[duel ? "play" : tool] ?? HINTS.draw);
}

function setAddress() {
  if (!byId("hackenbush").hidden) history.replaceState(null, "", `#hackenbush/${encode(drafts.now)}`);
}

/** Shows what stands, and then what is known of it, the quickest answers first. */
async function show() {
  const sketch = standing();
  marks = {};
  render();
  setAddress();
  const [signal, value, winner] = [analysis.start(), byId("value"), byId("winner")];
  const awaited = [winner, value];
  for (const place of awaited) fill(place, "…");
  try {
    const { text, winning, floating } = await examine("outcome", sketch, signal);
    marks = { ...marks, winning, floating };
    render();
    fill(
      winner,
      WINNERS[text],
      floating.length > 0 && " Faint edges do not reach the ground, and do not count.",
    );
    awaited.shift();
    const { unicode } = await examine("value", sketch, signal);
    value.classList.toggle("long", unicode.length > 30);
    value.tabIndex = unicode.length > 30 ? 0 : -1;
    fill(value, unicode.length > 5000 ? `${unicode.slice(0, 5000)} …` : unicode);
  } catch (error) {
    if (!signal.aborted) awaited.forEach((place, i) => fill(place, i === 0 && complaint(error)));
  }
}

/** @type {import("./duel.js").Stage} */
const stage = {
  show: () => (drafts.save(), show()),
  fall: (rest, falling) => (analysis.stop(), draw(rest, { falling })),
  offer: (edges, act) => ((marks = { ...marks, choice: { verb: "Cut", edges, act } }), render()),
};

/** After anything that the user does to the picture or the game. Only this stores them, so a link alone never does. */
function changed() {
  stop();
  dropPen();
  fill(status);
  stage.show();
  if (drafts.duel) proceed(drafts.duel, stage);
}

/** @param {Sketch} next */
function commit(next) {
  drafts.push(next);
  changed();
}

/** @param {Sketch} next */
function load(next) {
  fit(next);
  commit(next);
}

/** @param {boolean} isYourTurn */
function startDuel(isYourTurn) {
  drafts.duel = { you: field("duel-side").value, sketch: drafts.now, isYourTurn, earlier: [] };
  changed();
  canvas.focus();
}

function undo() {
  const { duel, now } = drafts;
  const sketch = duel?.earlier.pop();
  if (duel && sketch) Object.assign(duel, { sketch, isYourTurn: true });
  if (!duel) drafts.undo();
  // Another picture altogether may be out of view.
  if (Math.abs(now.length - drafts.now.length) > 3) fit(drafts.now);
  changed();
}

function redo() {
  const { duel, now } = drafts;
  if (duel) return;
  drafts.redo();
  if (Math.abs(now.length - drafts.now.length) > 3) fit(drafts.now);
  changed();
}

/** @param {() => Promise<unknown>} work */
const reporting = (work) => () => work().catch((error) => fill(status, complaint(error)));

/** @param {string} format */
async function download(format) {
  const sketch = standing();
  const curves = sketch.map((edge) => {
    const controls = curve(edge, sketch);
    return (controls[0] === edge.from ? controls : controls.toReversed()).map(({ x, y }) => [x, y]);
  });
  const { text, floating } = await examine(format, sketch, undefined, { curves });
  if (floating.length > 0) fill(status, "The file leaves out the faint edges. A link keeps them.");
  saveFile(`hackenbush.${format === "tikz" ? "tex" : format}`, `${text}\n`);
}

/** @param {string | undefined} input */
async function read(input) {
  if (input === undefined) return;
  const { lines, notes, as_drawn } = await ask("layout", { input });
  load(ofLines(lines, as_drawn ? 1 : 1.3));
  if (notes.length > 0) fill(status, `Note: ${notes.join(". ")}.`);
}

const dropPen = attach({
  sketch: standing,
  tool: () => (drafts.duel ? "play" : tool),
  preview: (next) => draw(next, {}),
  commit,
});

onClicks({
  "undo-edge": undo,
  "redo-edge": redo,
  "clear-edges": () => load([]),
  "zoom-in": () => zoom(1.25),
  "zoom-out": () => zoom(0.8),
  "zoom-fit": () => fit(drafts.now),
  "show-cuts": render,
  "duel-first": () => startDuel(true),
  "duel-second": () => startDuel(false),
  "duel-end": () => ((drafts.duel = undefined), changed(), canvas.focus()),
  import: () => field("file").click(),
  link: () => copy(byId("link"), location.href),
});
onSubmit(
  "picture-form",
  reporting(() => read(field("picture").value.trim() || undefined)),
);
for (const button of byId("tools").querySelectorAll("button")) {
  button.addEventListener("click", () => (dropPen(), (tool = button.value), render()));
}
for (const button of byId("files").querySelectorAll("button")) {
  if (button.value)
    button.addEventListener(
      "click",
      reporting(() => download(button.value)),
    );
}
byId("file").addEventListener(
  "change",
  reporting(async () => read((await pickedFile(field("file")))?.text)),
);
fill(
  byId("gallery"),
  ...Object.entries(GALLERY).map(([name, picture]) => html("button", { click: () => load(picture) }, name)),
);
byId("hackenbush").addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target === field("picture")) return;
  const act = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (act) (event.preventDefault(), act());
});
new ResizeObserver(() => fit(drafts.now)).observe(canvas);

/** @param {string} link */
export function open(link) {
  if (isOpened && (!link || link === encode(drafts.now))) return setAddress();
  stop();
  fill(status);
  try {
    if (!isOpened) drafts.restore();
    const linked = link ? decode(link) : drafts.now;
    if (encode(linked) !== encode(drafts.now)) drafts.push(linked);
  } catch (error) {
    fill(status, complaint(error));
  }
  isOpened = true;
  fit(drafts.now);
  show();
  if (drafts.duel && !status.firstChild) proceed(drafts.duel, stage);
  else if (drafts.duel) status.append(" ", html("button", { click: changed }, "Go on with your game"));
}
