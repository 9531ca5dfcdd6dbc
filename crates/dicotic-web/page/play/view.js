// Games against the engine. The server is sent the start and the moves, and keeps nothing.

import { ask, Latest, pause } from "../api.js";
import { byId, complaint, field, fill, html, store } from "../dom.js";
import { formula } from "../formula.js";
import { coinage, contorted, domineering, nim } from "./boards.js";
import { hydra } from "./hydra.js";

/** @typedef {{ title: string, start: string, rules: string, board: (scene: any, table: import("./boards.js").Table) => Node[] }} Game */

/** @type {Record<string, Game>} */
const GAMES = {
  sylver: {
    title: "Sylver Coinage",
    start: "7 10",
    board: coinage,
    rules: "Name a number that is not a sum of numbers already named. Whoever must name 1 loses.",
  },
  nim: {
    title: "Nim",
    start: "3 4 5",
    board: nim,
    rules:
      "Take any number of counters from one heap: the one that you press, and those after it. Whoever takes the last wins.",
  },
  contorted: {
    title: "Contorted Fractions",
    start: "2/5 -1/3 3/8 -4/9",
    board: contorted,
    rules:
      "Replace a fraction by one with a smaller denominator, or an integer by one nearer 0. You must lower it, and the engine must raise it. Whoever cannot move loses.",
  },
  domineering: {
    title: "Domineering",
    start: "5x6",
    board: domineering,
    rules: "You place dominoes upright, and the engine places them across. Whoever has no room loses.",
  },
  hydra: {
    title: "Hydra",
    start: "(((()())())(()))",
    board: hydra,
    rules:
      "Chop a head. On move n, the branch that it grew from sprouts n more copies, unless that is the root. However the tree grows, its ordinal falls, so you cannot lose.",
  },
};

const VERSION = 1;

let game = "";
let [position, engineStarts] = ["", false];
/** The start, and then each move with the server's answer after it. @type {{ name: string, player: string, state: any }[]} */
let steps = [];
const work = new Latest();
const [status, board] = [byId("play-status"), byId("board")];

const state = () => steps[steps.length - 1].state;
const isYours = () => steps.length > 0 && !state().over && state().turn === "Left";

/** @param {string[]} more @param {boolean} advise @param {AbortSignal} signal */
function replay(more, advise, signal) {
  const moves = [...steps.slice(1).map((step) => step.name), ...more];
  return ask("play", { game, position, moves, right_starts: engineStarts, advise }, signal);
}

/** @returns {Record<string, { position: string, engineStarts: boolean, steps: typeof steps } | undefined>} */
function saved() {
  const kept = /** @type {any} */ (store.get("play"));
  return kept?.version === VERSION ? kept.games : {};
}

function render() {
  store.set("play", { version: VERSION, games: { ...saved(), [game]: { position, engineStarts, steps } } });
  const [{ over, turn, scene, move_format }, record] = [state(), steps.slice(1)];
  const hadFocus = board.contains(document.activeElement);
  fill(board, ...GAMES[game].board(scene, { position, record, play: isYours() ? move : undefined }));
  if (hadFocus) board.focus({ preventScroll: true });
  const lines =
    game === "hydra"
      ? steps.map((step) => step.state.scene.ordinal)
      : record.map((step) => `${step.player === "Left" ? "You" : "Engine"}: ${step.name}`);
  fill(byId("record"), ...lines.map((line) => html("li", {}, ...formula(line))));
  byId("record").scrollTop = byId("record").scrollHeight;
  field("move").placeholder = `as in ${move_format.split(", as ").at(-1).split(",")[0]}`;
  field("move").title = `Type ${move_format}`;
  field("hint").disabled = !isYours();
  field("undo-move").disabled = !record.some((step) => step.player === "Left");
  const reply = record.at(-1)?.player === "Right" ? `The engine played ${record.at(-1)?.name}. ` : "";
  const ending =
    game === "hydra"
      ? "The hydra is dead. You win."
      : turn === "Left"
        ? "You have no move. The engine wins."
        : "The engine has no move. You win.";
  fill(status, reply, over ? ending : turn === "Left" ? "Your move." : "The engine is thinking…");
}

/** Does one thing, in place of any other, and then lets the engine reply. @param {(signal: AbortSignal) => Promise<unknown>} action */
async function perform(action) {
  const signal = work.start();
  const offer = setTimeout(() => (byId("stop-play").hidden = signal.aborted), 1200);
  /** @param {unknown} error */
  const report = (error) => signal.aborted || fill(status, complaint(error));
  try {
    await action(signal).catch(report);
    if (steps.length > 0 && !state().over && !isYours()) {
      const [{ advice }] = await Promise.all([replay([], true, signal), pause(450, signal)]);
      await advance(advice.move, signal);
      if (advice.wins === null) status.append(" It could not find out whether its move is best.");
    }
  } catch (error) {
    report(error);
  }
  clearTimeout(offer);
  byId("stop-play").hidden = true;
}

/** @param {string} name @param {AbortSignal} signal */
async function advance(name, signal) {
  const next = await replay([name], false, signal);
  steps.push({ name, player: state().turn, state: next });
  field("move").value = "";
  render();
}

/** @param {string} typed */
function move(typed) {
  if (!isYours()) return;
  // A move may be typed in short, but a domino is drawn from its whole name.
  const squares = typed.toLowerCase().match(/[a-z]\d+/g) ?? [];
  /** @type {string[]} */
  const fitting = (state().scene.moves ?? []).filter(
    /** @param {string} known */ (known) =>
      squares.length === 1 ? known.startsWith(`${squares[0]}-`) : known === [...squares].sort().join("-"),
  );
  perform((signal) => advance(fitting[0] ?? typed, signal));
}

function start() {
  perform(async (signal) => {
    const typed = field("position").value.trim();
    const size = typed.match(/^([1-9])\s*[x×,\s]\s*([1-9])$/i);
    if (game === "domineering" && !size) throw new Error("expected a size such as 5x6, up to 9x9");
    const asked = {
      game,
      position: game === "domineering" ? `${size?.[1]}x${size?.[2]}` : typed,
      right_starts: field("second").checked && game !== "hydra",
    };
    steps = [{ name: "", player: "", state: await ask("play", asked, signal) }];
    [position, engineStarts] = [asked.position, asked.right_starts];
    render();
  });
}

function hint() {
  perform(async (signal) => {
    fill(status, "Thinking…");
    const { move, wins } = (await replay([], true, signal)).advice;
    fill(
      status,
      game === "hydra"
        ? `Every chop wins in the end. Try head ${move}.`
        : wins
          ? `${move} wins.`
          : `${wins === null ? "No winning move was found in time" : "Every move loses against best play"}. Try ${move}.`,
    );
  });
}

function undo() {
  work.stop();
  steps.length = steps.findLastIndex((step) => step.player === "Left");
  render();
}

/** @param {string} id @param {() => void} act */
const onSubmit = (id, act) => byId(id).addEventListener("submit", (event) => (event.preventDefault(), act()));
onSubmit("start-form", start);
onSubmit("move-form", () => move(field("move").value));
byId("hint").addEventListener("click", hint);
byId("undo-move").addEventListener("click", undo);
byId("stop-play").addEventListener(
  "click",
  () => (work.stop(), fill(status, "Stopped. Undo, or start a new game.")),
);

const tabs = Object.entries(GAMES).map(([value, { title }]) =>
  html("button", { value, click: () => (location.hash = `play/${value}`) }, title),
);
fill(byId("games"), ...tabs);

/** @param {string} wanted */
export function open(wanted) {
  const name = Object.hasOwn(GAMES, wanted) ? wanted : game || "sylver";
  if (name === game) return;
  [game, steps, field("position").value] = [name, [], GAMES[name].start];
  for (const tab of tabs) tab.ariaPressed = `${tab.value === game}`;
  fill(board);
  fill(byId("rules"), GAMES[game].rules);
  fill(byId("record-title"), game === "hydra" ? "Ordinals" : "Moves");
  byId("second-label").hidden = game === "hydra";
  const kept = saved()[game];
  if (!kept) return start();
  ({ position, engineStarts, steps } = kept);
  [field("position").value, field("second").checked] = [position, engineStarts];
  perform(async () => render());
}
