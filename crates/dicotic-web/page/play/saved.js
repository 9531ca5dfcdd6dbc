// The games that the browser keeps: one for each ruleset, and one for each of the latest links.

import { store } from "../store.js";

/**
 * @typedef {object} Game
 * @property {import("./setup.js").Start[]} starts
 * @property {string} you
 * @property {boolean} engineStarts
 * @property {{ name: string, remark?: string }[]} moves
 */

const VERSION = 2;
const MOST_KEPT = 60;

/** @param {string} game @param {{ position: string, engineStarts: boolean, steps: any[] }} old @returns {Game} */
const migrated = (game, { position, engineStarts, steps }) => ({
  starts: [{ game, position }],
  you: "Left",
  engineStarts,
  moves: steps.slice(1).map((step) => ({ name: step.name, remark: step.state.scene.ordinal })),
});

/** By the end of the address that opens each, the latest last. @returns {Map<string, Game>} */
export function savedGames() {
  const stored = store.get("play");
  if (stored?.version !== 1) return new Map(stored?.version === VERSION ? stored.games : []);
  return new Map(Object.entries(stored.games).map(([name, old]) => [name, migrated(name, old)]));
}

/** @param {string} key @param {Game} game */
export function saveGame(key, game) {
  if (store.get("play")?.version > VERSION) return;
  const games = savedGames();
  games.delete(key);
  store.set("play", { version: VERSION, games: [...games.set(key, game)].slice(-MOST_KEPT) });
}
