// The notebooks that the browser keeps. Each tab has one open, and none saves over what another has saved.

import { store, tabStore } from "../store.js";

/** @import { Kept, Shown } from "./notebook.js" */
/**
 * @typedef {object} Contents
 * @property {string} name
 * @property {Kept[]} lines
 * @property {{ place: number, lines: Kept[] }} [removed] What Undo brings back.
 */

const VERSION = 2;
/** The key of the first notebook. Those of the others start with it. */
const FIRST = "notebook";

const fresh = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/**
 * Version 1 kept no keys, so its answers are stale until they are run again.
 * @param {{ text: string, shown?: Shown & { input: string } }[]} cells @returns {Contents}
 */
function migrated(cells) {
  const lines = cells.map(({ text, shown }) => ({
    text,
    result: shown && { input: shown.input, key: "", shown },
  }));
  return { name: "Notebook", lines };
}

/** Nothing, if it is absent or of a later version. @param {string} key @returns {(Contents & { revision?: string }) | undefined} */
function read(key) {
  const stored = store.get(key);
  if (stored?.version === 1 && Array.isArray(stored.cells)) return migrated(stored.cells);
  return stored?.version === VERSION && Array.isArray(stored.lines) ? stored : undefined;
}

/** @returns {{ key: string, name: string }[]} */
export function list() {
  const keys = store.keys().filter((key) => key.split(".")[0] === FIRST);
  return keys
    .sort()
    .flatMap((key) => ({ key, name: read(key)?.name ?? "" }))
    .filter(({ name }) => name);
}

/** The key of this tab's notebook, or else of the one that was opened last. */
export function lastKey() {
  const keys = [tabStore.get("open"), store.get("open"), FIRST, ...list().map(({ key }) => key)];
  return keys.find((key) => key && read(key));
}

/** @param {string} name */
function unused(name) {
  const taken = list().map((other) => other.name);
  let count = 1;
  while (taken.includes(count > 1 ? `${name} ${count}` : name)) count++;
  return count > 1 ? `${name} ${count}` : name;
}

/** One notebook's place on the shelf. */
export class Slot {
  /** Of what this tab last read or wrote. @type {string | undefined} */
  #revision;

  /** With no key it is a new place. @param {string} [key] */
  constructor(key) {
    this.key = key ?? (store.keys().includes(FIRST) ? `${FIRST}.${fresh()}` : FIRST);
    const stored = key === undefined ? undefined : read(key);
    this.#revision = stored?.revision;
    this.contents = stored;
    this.name = stored?.name ?? "";
  }

  /** @param {string} name */
  static called(name) {
    return Object.assign(new Slot(), { name: unused(name) });
  }

  markOpen() {
    for (const place of [tabStore, store]) place.set("open", this.key);
  }

  /** Gives what the user should be told, if anything. @param {Omit<Contents, "name">} contents */
  save(contents) {
    const stored = store.get(this.key);
    const isTaken = stored !== null && stored.revision !== this.#revision;
    if (isTaken) [this.key, this.name] = [`${FIRST}.${fresh()}`, unused(this.name.replace(/ \d+$/, ""))];
    const record = { version: VERSION, revision: fresh(), name: this.name, ...contents };
    const bare = () => contents.lines.map(({ text, isProse }) => ({ text, isProse }));
    if (
      !store.set(this.key, record) &&
      !store.set(this.key, { ...record, lines: bare(), removed: undefined })
    ) {
      return "The browser cannot keep this notebook. Save it to a file.";
    }
    this.#revision = record.revision;
    tabStore.set("open", this.key);
    return isTaken
      ? `Another tab has changed this notebook, so this one goes on as “${this.name}”.`
      : undefined;
  }

  discard() {
    store.remove(this.key);
  }
}
