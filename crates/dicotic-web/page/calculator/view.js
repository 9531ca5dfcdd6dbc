// The calculator: which notebook is open, and its ways in and out of the browser.

import { byId, complaint, copy, field, fill, html, onClicks } from "../dom.js";
import { pickedFile, saveFile } from "../files.js";
import { isEmbedded } from "../store.js";
import { listFunctions } from "./help.js";
import { rulesetName } from "./result.js";
import { ofLink, ofScript, toLink, toScript } from "./script.js";
import { Sheet } from "./sheet.js";
import { lastKey, list, Slot } from "./shelf.js";

/** @import { Kept } from "./notebook.js" */

const EXAMPLES = [
  "{0,*|0,*,^} + ^",
  "g = domineering(3,4)",
  "temperature({3||2|-1} + g)",
  "(omega+1) * (omega-1)",
];
/** Typing is saved after a pause of this long. */
const PAUSE = 200;

/** @type {Sheet} */
let sheet;
/** @type {Slot} */
let slot;
/** @type {number | undefined} */
let saving;
const notice = byId("notice");

/** @param {unknown} error */
const fail = (error) => fill(notice, complaint(error));
/** @param {() => unknown} work */
const reporting = (work) => async () => {
  fill(notice);
  try {
    await work();
  } catch (error) {
    fail(error);
  }
};

function listNotebooks() {
  const others = list().filter(({ key }) => key !== slot.key);
  const all = [...others, slot].sort((a, b) => a.key.localeCompare(b.key));
  fill(
    byId("notebooks"),
    ...all.map(({ key, name }) => html("option", { value: key, selected: key === slot.key }, name)),
  );
}

function flush() {
  if (saving === undefined) return;
  clearTimeout(saving);
  saving = undefined;
  const remark = slot.save(sheet.contents());
  if (remark) (fill(notice, remark), listNotebooks());
}

function save() {
  if (!isEmbedded) saving ??= setTimeout(flush, PAUSE);
}

/** @param {Slot} next @param {Kept[]} [lines] Those of a new notebook, which are then run. */
function take(next, lines) {
  sheet?.close();
  flush();
  slot = next;
  slot.markOpen();
  sheet = new Sheet(lines ? { lines } : (slot.contents ?? { lines: [] }), { save, fail });
  if (lines) (save(), flush(), slot.markOpen(), sheet.runAll());
  listNotebooks();
}

/** A notebook of its own, so that it overwrites nothing. @param {string} name @param {Kept[]} lines */
function add(name, lines) {
  flush();
  take(Slot.called(name), lines);
}

export function open() {
  if (sheet) return;
  const key = lastKey();
  if (key) take(new Slot(key));
  else add("Notebook", isEmbedded ? [] : EXAMPLES.map((text) => ({ text })));
}

/** @param {() => Promise<Kept[]>} read */
async function openLinked(read) {
  await reporting(async () => {
    const lines = await read();
    add(lines.find((line) => line.isProse)?.text.match(/^#+ (.{1,60})/)?.[1] ?? "From a link", lines);
    // A reload then keeps the changes, and makes no second copy.
    if (!isEmbedded) history.replaceState(null, "", "#calculator");
  })();
  open();
}

/** @param {string} link */
export const openLink = (link) => openLinked(() => ofLink(link));

/** Lines that are written out in the address. A per cent sign that starts no escape stands for itself. @param {string} link */
export const openLines = (link) =>
  openLinked(() =>
    ofScript(new URLSearchParams(`_=${link.replace(/[+&]/g, encodeURIComponent)}`).get("_") ?? ""),
  );

/** The rulesets that the open notebook defines, and all its code. */
export function ownRulesets() {
  const key = sheet ? undefined : lastKey();
  const lines = sheet?.contents().lines ?? (key ? new Slot(key).contents?.lines : undefined) ?? [];
  return {
    names: [...new Set(lines.flatMap((line) => rulesetName(line.result) ?? []))],
    context: lines.filter((line) => !line.isProse).map((line) => line.text),
  };
}

function discard() {
  if (!confirm(`Delete “${slot.name}” from this browser?`)) return;
  sheet.close();
  clearTimeout(saving);
  saving = undefined;
  slot.discard();
  const key = lastKey();
  if (key) take(new Slot(key));
  else add("Notebook", []);
}

async function openFile() {
  const file = await pickedFile(field("notebook-file"));
  if (file) add(file.name.replace(/\.\w+$/, "") || file.name, await ofScript(file.text));
}

/** @param {string} example */
const tryOut = (example) => sheet.append(example);

onClicks({
  "run-all": reporting(() => sheet.runAll()),
  "stop-all": () => sheet.stopAll(),
  "add-line": () => sheet.insert(false),
  "add-text": () => sheet.insert(true),
  "move-up": () => sheet.move(-1),
  "move-down": () => sheet.move(1),
  "remove-line": () => sheet.remove(0),
  "clear-cells": () => sheet.clear(),
  "undo-removal": () => sheet.undo(),
  "new-notebook": reporting(() => add("Notebook", [])),
  "open-notebook": () => field("notebook-file").click(),
  "save-notebook": () => saveFile(`${slot.name}.dic`, toScript(sheet.contents().lines)),
  "link-notebook": reporting(async () => {
    const link = new URL(`#notebook/${await toLink(sheet.contents().lines)}`, location.href);
    await copy(byId("link-notebook"), link.href);
  }),
  "print-notebook": () => print(),
  "discard-notebook": discard,
});
byId("notebook-file").addEventListener("change", reporting(openFile));
byId("notebooks").addEventListener("focus", listNotebooks);
byId("notebooks").addEventListener(
  "change",
  reporting(() => take(new Slot(field("notebooks").value))),
);
byId("cells").addEventListener("keydown", (event) => event.key === "Enter" && fill(notice));
byId("find").addEventListener("input", () => listFunctions(tryOut));
for (const example of byId("guide").querySelectorAll("button")) {
  example.addEventListener("click", () => tryOut(example.textContent ?? ""));
}
addEventListener("pagehide", flush);
document.addEventListener("visibilitychange", flush);
listFunctions(tryOut);
