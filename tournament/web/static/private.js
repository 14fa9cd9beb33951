// What the player's page and the scorekeeper's share: the token, and sending a change just once.

import { wind } from "./clock.js";
import { ask, listen, showOffline, sleep, thisPage, throttled } from "./live.js";
import { morph, parse } from "./morph.js";

const RESEND_MS = 700;
// A change that has been on the screen for less than this has not been taken in: the finger that is
// landing now, as in a double tap, was aimed at the page before it.
export const GLANCE_MS = 700;
const { lang } = document.documentElement;
const main = document.querySelector("main");
const message = document.getElementById("message");
// Encoded, so that a mangled link is refused by the server rather than by fetch.
const authorization = `Bearer ${encodeURIComponent(location.hash.slice(1))}`;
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
export const shownSeq = () => Number(main.dataset.seq);
/** The last event that the person at this page has had time to see. */
export const seenSeq = () => seen;
export const shownMatch = () => main.querySelector("[data-match]")?.dataset.match;

export function tell(text, mood = "") {
  message.textContent = text;
  message.className = mood;
}

export function tellSaved(receipt) {
  const { changes, warnings } = receipt;
  tell([...changes, ...warnings].join(" "), warnings.length ? "warned" : "saved");
}

/** Fills the page and keeps it current. Gives a function that refreshes it, and says if it could. */
export function follow({ concerns, updated, extras = () => ({}), gapMs }) {
  let listening = false;
  let asked = 0;
  let shown = 0;

  async function refresh() {
    const ticket = ++asked;
    const { status, text } = await ask(thisPage(extras()), { headers: { authorization } });
    if (status >= 500) throw new Error(`The server answered ${status}.`);
    if (ticket < shown) return; // Overtaken by a later answer.
    shown = ticket;
    const page = parse(text);
    document.title = page.title;
    morph(main, page.querySelector("main"));
    const seq = shownSeq() || undefined;
    if (!seen) seen = seq;
    setTimeout(() => (seen = seq), GLANCE_MS);
    wind();
    updated();
    if (main.dataset.seq && !listening) {
      listening = true;
      listen(main.dataset.slug, main.dataset.seq, (event) => {
        if (!event || concerns(event)) wake();
      });
    }
  }

  const wake = throttled(refresh, gapMs);
  wake();
  return () =>
    refresh().then(
      () => true,
      () => void wake(),
    );
}

/**
 * Posts a change, then calls `settle` with its receipt, or with nothing if it was refused.
 * Until that is done, further changes are ignored: they are double taps.
 */
export async function send(action, body, settle, scope = "match") {
  if (sending) return;
  const match = scope === "match" ? `matches/${shownMatch().split("/")[1]}/` : "";
  const url = `/api/tournaments/${encodeURIComponent(main.dataset.slug)}/${match}${action}`;
  sending = true;
  document.body.classList.add("sending");
  tell("");
  try {
    const { ok, answer } = await deliver(`${url}?${wording}`, body);
    if (!ok) tell(answer.detail, "refused");
    await settle(ok ? answer : undefined);
  } finally {
    sending = false;
    document.body.classList.remove("sending");
  }
}

// With no answer, the change may or may not have been stored. The key makes it safe to send again.
async function deliver(url, body) {
  const request = {
    method: "POST",
    headers: { authorization, "content-type": "application/json", "idempotency-key": freshKey() },
    body: JSON.stringify(body),
  };
  for (let attempt = 1; ; attempt++) {
    try {
      const { ok, status, text } = await ask(url, request);
      if (status <= 500) {
        showOffline(false);
        return { ok, answer: JSON.parse(text) };
      }
    } catch {
      showOffline(true);
    }
    await sleep(RESEND_MS * Math.min(attempt, 4));
  }
}

// crypto.randomUUID needs https, which a hall's network seldom has.
function freshKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
