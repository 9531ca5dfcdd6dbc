// Games against the engine, which is sent the start and the moves and keeps nothing.

import { ask, Latest, pause, Refusal } from "../api.js";
import { ownRulesets } from "../calculator/view.js";
import { byId, complaint, copy, field, fill, html, onClicks, onSubmit } from "../dom.js";
import { formula } from "../formula.js";
import { board } from "./boards.js";
import { savedGames, saveGame } from "./saved.js";
import { choiceOf, options, showSetup } from "./setup.js";

/** @import { Game } from "./saved.js" */
/** @import { Choice, Start } from "./setup.js" */
/**
 * @typedef {object} State The engine's answer.
 * @property {string} turn
 * @property {boolean} over
 * @property {string} move_format
 * @property {string[]} notes
 * @property {{ player: string, move: string }[]} record
 * @property {{ about: any, position: string, scene: any, played: string[] }[]} parts
 * @property {{ move: string, wins: boolean | null, draws: boolean, score: string | null }} advice
 */

/** @type {Choice} */
const TYPED = {
  name: "own",
  title: "Rules that you type",
  start: { game: 'ruleset("x. -> .x", ".o -> o.")', position: "xx...o.o" },
  isTyped: true,
};

/** @type {Choice[] | undefined} */
let catalogue;
/** @type {Choice[]} */
let choices = [];
/** The end of the address, under which the game is kept. */
let key = "";
/** What the form shows. @type {Start[]} */
let starts = [];
/** @type {{ game: Game, state: State } | undefined} */
let now;
/** @type {(signal: AbortSignal) => Promise<unknown>} */
let lastAction = async () => {};
const work = new Latest();
const [status, table] = [byId("play-status"), byId("board")];

const isYours = () => now !== undefined && !now.state.over && now.state.turn === now.game.you;

/** @param {Game} game @param {boolean} advise @param {AbortSignal} signal @returns {Promise<State>} */
function replay({ starts: [first, ...plus], you, engineStarts, moves }, advise, signal) {
  const right_starts = (you === "Right") !== engineStarts;
  return ask("play", { ...first, plus, moves: moves.map((move) => move.name), right_starts, advise }, signal);
}

/** @param {Game} game @param {State} state */
function render(game, { over, turn, parts, record, move_format, notes }) {
  const isSolitaire = parts[0].about.solitaire;
  const hadFocus = table.contains(document.activeElement);
  const boards = parts.map(({ about, scene, position, played }, i) => {
    const number = parts.length > 1 ? `${i + 1}: ` : "";
    const play = isYours() ? (/** @type {string} */ name) => move(number + name) : undefined;
    const drawn = board(scene, { position: game.starts[i].position, text: position, played, play });
    return html("div", { class: "part" }, number && html("h2", {}, number + about.title), ...drawn);
  });
  fill(table, ...boards);
  if (hadFocus) table.focus({ preventScroll: true });

  const lines = record.map(({ player, move }, i) => {
    const remark = game.moves[i].remark;
    return remark ? formula(remark) : [`${player === game.you ? "You" : "Engine"}: ${move}`];
  });
  fill(byId("record"), ...lines.map((line) => html("li", {}, ...line)));
  byId("record").scrollTop = byId("record").scrollHeight;
  const rules = new Set(parts.map(({ about }) => about.rules));
  if (!isSolitaire)
    rules.add(
      `You are ${game.you}. ${parts.length > 1 ? "Move in any one game. " : ""}Whoever has no move loses.`,
    );
  if (game.starts.some((start) => `${start.context}` !== `${current(start).context}`)) {
    fill(
      byId("outdated"),
      "The notebook has changed since this game began. Restart takes its rules as they are now.",
    );
  } else fill(byId("outdated"));
  fill(byId("rules"), ...[...rules, ...notes].map((text) => text && html("p", {}, text)));
  field("move").placeholder = `as in ${move_format.split(", as ").at(-1)?.split(",")[0]}`;
  field("move").title = `Type ${move_format}`;
  field("hint").disabled = !isYours();
  field("undo-move").disabled = !record.some(({ player }) => player === game.you);

  const last = record.at(-1);
  const reply = last && last.player !== game.you ? `The engine played ${last.move}. ` : "";
  const ending = isSolitaire
    ? "No move is left. You win."
    : turn === game.you
      ? "You have no move. The engine wins."
      : "The engine has no move. You win.";
  fill(status, reply, over ? ending : turn === game.you ? "Your move." : "The engine is thinking…");
}

/** Makes this the game in hand, unless the engine refuses it. @param {Game} game @param {AbortSignal} signal */
async function adopt(game, signal) {
  const state = await replay(game, false, signal);
  const last = game.moves.at(-1);
  if (last && state.parts[0].about.solitaire) last.remark = state.parts[0].scene.ordinal;
  now = { game, state };
  saveGame(key, game);
  render(game, state);
}

/** @param {Game} game @param {string} name @returns {Game} */
const after = (game, name) => ({ ...game, moves: [...game.moves, { name }] });

/** Does one thing, in place of any other, and then lets the engine reply. @param {typeof lastAction} action */
async function perform(action) {
  const signal = work.start();
  const offer = setTimeout(() => (byId("stop-play").hidden = signal.aborted), 1200);
  [lastAction, byId("retry").hidden] = [action, true];
  table.ariaBusy = "true";
  try {
    await action(signal);
    lastAction = async () => now && render(now.game, now.state);
    if (now && !now.state.over && !isYours()) {
      const { game } = now;
      const [{ advice }] = await Promise.all([replay(game, true, signal), pause(450, signal)]);
      await adopt(after(game, advice.move), signal);
      if (advice.wins === null && !advice.draws) status.append(" The engine's move is not proved best.");
    }
  } catch (error) {
    if (!signal.aborted) {
      fill(status, complaint(error));
      const isDue = now !== undefined && !now.state.over && !isYours();
      const isUnheard = error instanceof Refusal && error.isUnheard;
      // A refused position or move would be refused again, but the engine's turn must not be lost with it.
      if (!isUnheard) lastAction = async () => now && render(now.game, now.state);
      byId("retry").hidden = !isUnheard && !isDue;
    }
  }
  clearTimeout(offer);
  if (!signal.aborted) [byId("stop-play").hidden, table.ariaBusy] = [true, "false"];
}

/** @param {string} name */
function move(name) {
  const game = isYours() && name.trim() && now?.game;
  if (game) perform((signal) => adopt(after(game, name), signal).then(() => (field("move").value = "")));
}

/** @param {Game} game @param {AbortSignal} signal */
async function begin(game, signal) {
  await adopt(game, signal);
  showSetup(
    starts,
    choices,
    now?.state.parts.map((part) => part.about.letters),
  );
}

/** With a ruleset of the notebook's as it is now. @param {Start} start */
const current = (start) => ({
  ...start,
  context: start.context && (choiceOf(choices, start)?.start.context ?? start.context),
});

/** The game that the form describes. @returns {Game} */
function described() {
  const isSolitaire = choiceOf(choices, starts[0])?.solitaire;
  return {
    starts: starts.map(current),
    you: isSolitaire ? "Left" : field("side").value,
    engineStarts: field("second").checked && !isSolitaire,
    moves: [],
  };
}

function hint() {
  perform(async (signal) => {
    if (!now) return;
    fill(status, "Thinking…");
    const { move, wins, draws, score } = (await replay(now.game, true, signal)).advice;
    const doubt = draws
      ? "No move wins, but a draw can be held"
      : wins === null
        ? "No winning move was found in time"
        : "Every move loses against best play";
    const isSolitaire = now.state.parts[0].about.solitaire;
    fill(
      status,
      isSolitaire
        ? `Every move wins in the end. Try ${move}.`
        : wins
          ? `${move} wins.`
          : `${doubt}. Try ${move}.`,
      score !== null && ` With perfect play Left's score is ${score}.`,
    );
  });
}

/** @param {number} count */
function keepMoves(count) {
  const game = now?.game;
  if (game)
    perform((signal) =>
      adopt(
        {
          ...game,
          starts: count > 0 ? game.starts : game.starts.map(current),
          moves: game.moves.slice(0, count),
        },
        signal,
      ),
    );
}

/** @param {Start[]} starts */
const linkTo = (starts) =>
  starts
    .flatMap(({ game, position }) => [game, position])
    .map(encodeURIComponent)
    .join("/");

function copyLink() {
  if (now?.game.starts.some((start) => start.context)) {
    return fill(status, "These rules are in your notebook, so share the link to that.");
  }
  copy(byId("link-game"), new URL(`#play/${linkTo(now?.game.starts ?? [])}`, location.href).href);
}

/** The games and positions of a link, by turns. @param {string} link @returns {Start[]} */
function linked(link) {
  /** @type {string[]} */
  let words;
  try {
    words = link.split("/").map(decodeURIComponent);
  } catch {
    words = ["", "", ""];
  }
  if (words.length === 1) {
    const choice = choices.find(({ name }) => name === words[0].replaceAll("-", "_"));
    return [{ ...(choice?.start ?? { game: words[0], position: "" }) }];
  }
  if (words.length % 2 === 1) throw new Error("this link is cut short or damaged");
  return words.flatMap((game, i) => (i % 2 === 0 ? { game, position: words[i + 1] } : []));
}

async function listChoices() {
  catalogue ??= (await ask("games", {})).games.map((/** @type {any} */ about) => ({
    ...about,
    start: { game: about.name, position: about.opening },
  }));
  const { names, context } = ownRulesets();
  const own = names.map((game) => ({
    name: `own.${game}`,
    title: `${game}, from your notebook`,
    start: { game, position: "", context },
  }));
  choices = [...(catalogue ?? []), ...own, TYPED];
}

/** @param {string} link */
export function open(link) {
  perform(async (signal) => {
    await listChoices();
    signal.throwIfAborted();
    const saved = savedGames();
    const wanted = link || key || [...saved.keys()].at(-1) || choices[0].name;
    const kept = wanted === key && now ? now.game : saved.get(wanted);
    [key, now] = [wanted, undefined];
    for (const id of ["board", "record", "rules", "outdated"]) fill(byId(id));
    fill(byId("games"), ...options(choices, undefined));
    starts = structuredClone(kept?.starts) ?? linked(key);
    const choice = choiceOf(choices, starts[0]);
    field("games").value = choice?.name ?? "";
    byId("two-players").hidden = Boolean(choice?.solitaire);
    if (kept) [field("side").value, field("second").checked] = [kept.you, kept.engineStarts];
    showSetup(starts, choices);
    if (!kept && starts[0].context) fill(status, "Type a starting position, and press New game.");
    else await begin(kept ?? described(), signal);
  });
}

/** A link names its position, so another position gets a link of its own. */
function newGame() {
  perform(async (signal) => {
    const game = described();
    if (key.includes("/")) {
      await replay(game, false, signal);
      key = linkTo(game.starts);
      history.replaceState(null, "", `#play/${key}`);
    }
    await begin(game, signal);
  });
}

onSubmit("start-form", () => starts.length > 0 && newGame());
onSubmit("move-form", () => move(field("move").value));
onClicks({
  hint,
  "undo-move": () =>
    keepMoves(now?.state.record.findLastIndex(({ player }) => player === now?.game.you) ?? 0),
  restart: () => keepMoves(0),
  retry: () => (table.focus(), perform(lastAction)),
  "link-game": copyLink,
  "stop-play": () => {
    work.stop();
    [byId("stop-play").hidden, byId("retry").hidden, table.ariaBusy] = [true, false, "false"];
    fill(status, "Stopped.");
    byId("retry").focus();
  },
});
byId("games").addEventListener(
  "change",
  () => (location.hash = `play/${encodeURIComponent(field("games").value)}`),
);
