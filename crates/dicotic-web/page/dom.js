// Elements. Text only ever enters the page as text nodes.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * An HTML element. An attribute that is a function listens for the event of its name.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * The attributes that make a shape act as a button.
 * @param {string} label @param {() => unknown} act @returns {Attributes}
 */
export function pressable(label, act) {
  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  return { role: "button", tabindex: 0, "aria-label": label, click: act, keydown };
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {unknown} error */
export function complaint(error) {
  return html(
    "span",
    { class: "error", role: "alert" },
    error instanceof Error ? error.message : String(error),
  );
}

/** @param {HTMLElement} button @param {string} text */
export async function copy(button, text) {
  const label = (button.dataset.label ??= button.textContent ?? "");
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1200);
  } catch {
    prompt("Copy this:", text);
  }
}

/** @param {string} source */
export const svgAddress = (source) => `data:image/svg+xml,${encodeURIComponent(source)}`;

/** As an image, a picture can run no script. @param {string} source @param {string} alt */
export const image = (source, alt) => html("img", { src: svgAddress(source), alt });

/** @param {Record<string, () => unknown>} actions By the id of a button. */
export function onClicks(actions) {
  for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", act);
}

/** @param {string} id @param {() => unknown} act */
export const onSubmit = (id, act) =>
  byId(id).addEventListener("submit", (event) => (event.preventDefault(), act()));
