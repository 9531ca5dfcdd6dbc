// What outlasts a reload. A browser may refuse to keep it, and a page in another's frame keeps nothing.

export const isEmbedded = new URLSearchParams(location.search).has("embed");
const PREFIX = "dicotic.";

/** @param {"localStorage" | "sessionStorage"} kind */
function storage(kind) {
  /** @template T @param {(storage: Storage) => T} use */
  function attempt(use) {
    try {
      return isEmbedded ? undefined : use(window[kind]);
    } catch {
      return undefined;
    }
  }
  return {
    /** @param {string} key @returns {any} */
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null")) ?? null,
    /** Says whether it was kept. @param {string} key @param {unknown} value */
    set: (key, value) =>
      attempt((storage) => (storage.setItem(PREFIX + key, JSON.stringify(value)), true)) ?? false,
    /** @param {string} key */
    remove: (key) => attempt((storage) => storage.removeItem(PREFIX + key)),
    keys: () =>
      (attempt(Object.keys) ?? [])
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => key.slice(PREFIX.length)),
  };
}

/** Shared by all tabs. */
export const store = storage("localStorage");
/** Of this tab alone. */
export const tabStore = storage("sessionStorage");
