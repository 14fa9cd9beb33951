// What lies under the player's page: the token, and sending a change just once.

import { wind } from "./clock.js";
import { GLANCE_MS, deliver, freshKey } from "./deliver.js";
import { fetchAgain, main, patch, showOffline, shownSeq, sleep, thisPage, watch } from "./live.js";
import { noteEntrant, takeToken } from "./own-link.js";

export { GLANCE_MS, shownSeq };

const RETRY_MS = 2000;
// How long the stream is given to bring a change of our own, before the page is fetched instead.
const STREAM_MS = 1000;
const { lang } = document.documentElement;
const message = document.getElementById("message");
// Encoded, so that a mangled link is refused by the server rather than by fetch.
export const authorization = `Bearer ${encodeURIComponent(takeToken())}`;
// The API then answers in this page's language, and names this page's buttons and boxes.
const wording = new URLSearchParams({ lang, wording: "page" });
let sending = false;
let seen;

addEventListener("hashchange", () => location.reload());
message.addEventListener("click", () => tell(""));

// A link to another view of this page must carry the token along.
document.addEventListener("click", ({ target }) => {
  const link = target.closest('a[href^="?"]');
  if (!link) return;
  link.href = thisPage(Object.fromEntries(new URLSearchParams(link.search))) + location.hash;
});

export const isSending = () => sending;
/** The last event that the person at this page has had time to see. */
export const seenSeq = () => seen;
function shownMatch() {
  const shown = main.querySelector("[data-match]");
  return shown && shown.dataset.match;
}

export function tell(text, mood = "") {
  message.textContent = text;
  message.className = mood;
}

/** Puts a <main> on the screen, unless what is there is newer. */
function show(fresh, updated) {
  if (Number(fresh.dataset.seq) < shownSeq()) return;
  // A stream carries no secret, so the one that was fetched with the token is carried over.
  const secret = fresh.querySelector("[data-secret]:empty");
  const known = secret && main.querySelector(`[data-secret="${secret.dataset.secret}"]`);
  if (known) secret.innerHTML = known.innerHTML;
  patch(fresh);
  noteEntrant();
  const seq = shownSeq() || undefined;
  if (!seen) seen = seq;
  setTimeout(() => (seen = seq), GLANCE_MS);
  wind();
  updated();
}

/** Gives a function that fetches the page with the token, and says if it could. */
function refresher(updated) {
  let asked = 0;
  let answered = 0;
  let retry;
  return async function refresh() {
    const ticket = ++asked;
    clearTimeout(retry);
    try {
      const had = shownSeq();
      const fresh = await fetchAgain({}, { authorization });
      if (Number(fresh.dataset.seq) < had) location.reload(); // A backup has been restored.
      showOffline(false);
      if (ticket > answered) show(fresh, updated);
      answered = Math.max(answered, ticket);
      return true;
    } catch (error) {
      showOffline(true);
      if (ticket === asked) retry = setTimeout(refresh, RETRY_MS);
      return false;
    }
  };
}

/**
 * Fills a player's page, and keeps it current. Gives `refresh`, and `shows(receipt)`, which waits
 * until that change is on the screen.
 */
export function followSeat(updated) {
  let watching = false;
  let behind;
  let arrived = () => {};
  const refresh = refresher(onShown);

  function onShown() {
    updated();
    arrived();
    const seat = main.querySelector("[data-entrant]");
    if (!seat || watching) return;
    watching = true;
    const { entrant } = seat.dataset;
    // A page that has been refused, as for a revoked link, has no `seq`, and stays as it is.
    watch({ query: () => ({ entrant }), draw });
  }

  function draw(fresh) {
    // The stream may be behind for a moment. If it stays so, the log itself may have gone back.
    clearTimeout(behind);
    if (Number(fresh.dataset.seq) < shownSeq()) behind = setTimeout(refresh, RETRY_MS);
    if (shownSeq()) show(fresh, onShown);
  }

  async function shows(receipt) {
    const isShown = () => receipt && shownSeq() >= receipt.last_seq;
    if (receipt && !isShown()) {
      await Promise.race([sleep(STREAM_MS), new Promise((done) => (arrived = () => isShown() && done()))]);
    }
    if (!isShown()) await refresh();
  }

  // The code is fetched only when its maker asks to see it, and afresh, as it may be corrected.
  document.addEventListener("toggle", ({ target }) => target.open && target.querySelector("[data-secret]") && refresh(), true);
  refresh();
  return { refresh, shows };
}

/** The address of an action in the match that is shown. */
export const inMatch = (action) => `matches/${shownMatch().split("/")[1]}/${action}`;

/** A change as plain data, which can be kept and posted again after a reload. */
export function prepare(path, body) {
  const url = `/api/tournaments/${encodeURIComponent(main.dataset.slug)}/${path}?${wording}`;
  return { url, body: JSON.stringify(body), key: freshKey() };
}

/**
 * Posts a change, then calls `settle` with its receipt, or else with nothing and the refusal.
 * Until that is done, further changes are ignored: they are double taps.
 */
export async function post(change, settle) {
  if (sending) return;
  sending = true;
  document.body.classList.add("sending");
  tell("");
  try {
    const { ok, answer } = await deliver(change, authorization);
    if (!ok) tell(answer.detail, "refused");
    await (ok ? settle(answer) : settle(undefined, answer));
  } finally {
    sending = false;
    document.body.classList.remove("sending");
  }
}

export const send = (path, body, settle) => post(prepare(path, body), settle);
