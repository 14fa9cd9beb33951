// A finished game's chart comes with its luck alone. Its skill, and the row to look at again, are
// fetched from the replay.

import { ask } from "./live.js";

// A review may be waiting behind those of other games.
const PATIENCE_MS = 60000;
const RETRY_MS = 5000;
let fetched = {};

/** Call it after each update, which puts the server's chart back. */
export function showSkill() {
  const place = document.getElementById("chart");
  if (!place || !place.querySelector(".skill")) return;
  const { replay, game, version } = place.dataset;
  const key = [replay, game, version].join();
  if (fetched.key !== key) fetchChart(key, replay, game);
  else if (fetched.html) place.innerHTML = fetched.html;
}

async function fetchChart(key, replay, game) {
  const mine = (fetched = { key });
  const { status, text } = await ask(replay, {}, PATIENCE_MS).catch(() => ({ text: "" }));
  const parts = new DOMParser().parseFromString(text, "text/html").querySelectorAll(`#game-${game} .chart, #game-${game} .summary`);
  if (parts.length) {
    mine.html = [...parts].reverse().map((part) => part.outerHTML).join("");
    showSkill();
  } else {
    mine.key = undefined;
    // A refusal would only be repeated, so that waits for the next update.
    if (!status || status >= 500) setTimeout(showSkill, RETRY_MS);
  }
}
