// What a player may open over their page while they have no match: a practice game, or their progress.

import { freshKey } from "./deliver.js";
import { ask, main, showOffline } from "./live.js";
import { authorization, tell } from "./private.js";

const aside = document.getElementById("aside");
const { lang } = document.documentElement;
// The service stores nothing of a practice game, so it is sent whole each time.
let game;
let asked = 0;

export function closeAside() {
  asked += 1;
  aside.textContent = "";
  main.hidden = false;
}

/** Says whether it could. */
async function show(part, query = []) {
  const mine = ++asked;
  const address = `${location.pathname}/${part}?${new URLSearchParams([["lang", lang], ...query])}`;
  const { status, text } = await ask(address, { headers: { authorization } }).catch(() => ({}));
  showOffline(!status || status >= 500);
  if (mine !== asked) return false;
  if (status === 409) tell(new DOMParser().parseFromString(text, "text/html").body.textContent, "refused");
  if (status !== 200) return false;
  aside.innerHTML = text;
  main.hidden = true;
  const newest = aside.querySelector("#entry") && aside.querySelector(".turns > :last-child");
  if (newest) newest.scrollIntoView(false);
  return true;
}

const showGame = ({ seed, rows }) => show("warm-up", [["seed", seed], ...rows.map((row) => ["row", row])]);

export function openAside(part) {
  tell("");
  if (!part) return closeAside();
  game = { seed: freshKey(), rows: [] };
  return part === "warm-up" ? showGame(game) : show(part);
}

export async function guessAside(colours) {
  const next = { ...game, rows: [...game.rows, colours.join(",")] };
  const shown = await showGame(next);
  if (shown) game = next;
  return shown;
}
