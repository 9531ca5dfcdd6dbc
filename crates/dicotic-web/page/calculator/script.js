// A notebook as a script that `dicotic run` runs, and as a link.

import { ask } from "../api.js";
import { LARGEST } from "../files.js";

/** @import { Kept } from "./notebook.js" */

const VERSION = 1;
const HEADER = /^\s*#\s*dicotic notebook (\d+)[ \t]*(\n|$)/i;
/** A line starts at each, as in the percent format of Jupytext. */
const MARKER = /^[ \t]*#[ \t]*%%[ \t]*(\[markdown\])?[ \t]*$/gim;
/** A row of the user's that would be taken for a marker gains a per cent sign, and so does one that has gained some. */
const [LIKE_MARKER, ESCAPED] = [/^([ \t]*#[ \t]*)(?=%%)/gm, /^([ \t]*#[ \t]*)%(?=%%)/gm];

/** @param {Kept[]} lines */
export function toScript(lines) {
  /** @param {Kept} line */
  const written = ({ text, isProse }) =>
    (isProse ? "# %% [markdown]\n" : "# %%\n") +
    (isProse ? text.trim().replace(/^(.?)/gm, (first) => (first ? `# ${first}` : "#")) : text.trim()).replace(
      LIKE_MARKER,
      "$1%",
    );
  const parts = lines.filter((line) => line.text.trim()).map(written);
  return `${[`# dicotic notebook ${VERSION}`, ...parts].join("\n\n")}\n`;
}

/** Only a text of several rows can hold several statements. @param {string} input @returns {Promise<Kept[]>} */
async function statements(input) {
  /** @type {string[]} */
  const texts = input.trim().includes("\n") ? (await ask("split", { input })).lines : [input.trim()];
  return texts.filter(Boolean).map((text) => ({ text }));
}

/** The lines of a saved notebook, or of any script. @param {string} script @returns {Promise<Kept[]>} */
export async function ofScript(script) {
  const text = script.replace(/\r\n?/g, "\n");
  if (Number(text.match(HEADER)?.[1]) > VERSION)
    throw new Error(`this notebook's format is newer than version ${VERSION}`);
  const [before, ...parts] = text.replace(HEADER, "").split(MARKER);
  const lines = await statements(before);
  for (let i = 0; i < parts.length; i += 2) {
    const body = parts[i + 1].replace(ESCAPED, "$1").trim();
    // What is no comment would be run by `dicotic run`, and so is code here too.
    const words = parts[i] ? (body.match(/^([ \t]*(#.*)?(\n|$))*/)?.[0] ?? "") : "";
    if (words.trim()) lines.push({ text: words.replace(/^[ \t]*# ?/gm, "").trim(), isProse: true });
    lines.push(...(await statements(body.slice(words.length))));
  }
  return lines;
}

/** The version, and the script in gzip and base64url. The checksum of gzip tells if it is cut short. @param {Kept[]} lines */
export async function toLink(lines) {
  const packed = new Blob([toScript(lines)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}_${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} base64 */
async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
    byte.charCodeAt(0),
  );
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let next = await reader.read(); !next.done && text.length <= LARGEST; next = await reader.read()) {
    text += next.value;
  }
  return text;
}

/** @param {string} link */
export async function ofLink(link) {
  const [, version, base64 = ""] = link.match(/^(\d+)_(.*)$/) ?? [];
  if (Number(version) > VERSION) throw new Error("this link is of a later version");
  const script = await unpacked(base64).catch(() => "");
  if (!script) throw new Error("this link is cut short or damaged, so nothing was opened");
  if (script.length > LARGEST) throw new Error(`this link holds more than ${LARGEST} characters`);
  return ofScript(script);
}
