// The choice of view and of theme.

import * as calculator from "./calculator/view.js";
import { byId, store } from "./dom.js";
import * as hackenbush from "./hackenbush/view.js";
import * as play from "./play/view.js";

/** @type {Record<string, { open: (argument: string) => void }>} */
const views = { calculator, hackenbush, play };

function route() {
  const [wanted, argument = ""] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(views, wanted) ? wanted : "calculator";
  for (const id of Object.keys(views)) byId(id).hidden = id !== name;
  for (const link of document.querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  views[name].open(argument);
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
paint();
route();
