// The choice of view and of theme.

import * as calculator from "./calculator/view.js";
import { byId } from "./dom.js";
import * as hackenbush from "./hackenbush/view.js";
import * as play from "./play/view.js";
import { isEmbedded, store } from "./store.js";

/** The first word of a link, with its view and what takes the rest. @type {Record<string, [string, (rest: string) => unknown]>} */
const ROUTES = {
  calculator: ["calculator", calculator.open],
  notebook: ["calculator", calculator.openLink],
  line: ["calculator", calculator.openLines],
  hackenbush: ["hackenbush", hackenbush.open],
  play: ["play", play.open],
};

function route() {
  const [word, ...rest] = location.hash.slice(1).split("/");
  const [view, open] = Object.hasOwn(ROUTES, word) ? ROUTES[word] : ROUTES.calculator;
  for (const [id] of Object.values(ROUTES)) byId(id).hidden = id !== view;
  for (const link of byId("views").querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  open(rest.join("/"));
}

const system = matchMedia("(prefers-color-scheme: dark)");

/** @param {unknown} chosen */
function paint(chosen = store.get("theme")) {
  const isDark = chosen ? chosen === "dark" : system.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  document.body.classList.toggle("dark", isDark);
}

byId("theme").addEventListener("click", () => {
  const chosen = document.body.classList.contains("dark") ? "light" : "dark";
  store.set("theme", chosen);
  paint(chosen);
});
system.addEventListener("change", () => paint());
addEventListener("hashchange", route);
document.body.classList.toggle("embedded", isEmbedded);
paint();
route();
