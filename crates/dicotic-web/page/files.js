// Files on the user's own disk.

import { html } from "./dom.js";

/** Two of these make the largest question that the server takes. */
export const LARGEST = 500_000;

/** @param {string} name @param {string} text */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** The file that was picked, if any. @param {HTMLInputElement} picker */
export async function pickedFile(picker) {
  const file = picker.files?.[0];
  picker.value = "";
  if (!file) return undefined;
  if (file.size > LARGEST) throw new Error(`${file.name} is too large: the workbench takes ${LARGEST} bytes`);
  const bytes = await file.arrayBuffer();
  try {
    return { name: file.name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(`${file.name} is not text in UTF-8: save it again in that encoding`);
  }
}
