// Rows that have been typed, and are not on record yet. A quick typist enters the next before the
// last is answered, so they wait their turn, whichever page is showing and through a reload.

import { deliver, freshKey } from "../deliver.js";
import { kept } from "../kept.js";
import { tell } from "./dialog.js";
import { refresh } from "./page.js";
import { made, openMatch, sinceOwn } from "./seen.js";
import { authorization } from "./token.js";

// By match: its rows that are `waiting`, and those `held` back since a refusal, with `why`.
// One may be a secret code, so they go with the tab.
const store = kept("sessionStorage", "outbox");
const lanes = store.get() || {};

export const laneOf = (match) => lanes[match] || { waiting: [], held: [] };

const announce = (match, what) => document.dispatchEvent(new CustomEvent(what, { detail: match }));
const plain = ({ body }) => body.line.toUpperCase().replace(/\s/g, "");

/** A row takes the place of the first that is held back, or of all up to the one that it repeats. */
export function queue({ match, title, href }, url, body, seq) {
  const row = { url, body, seq, key: freshKey() };
  const lane = (lanes[match] = Object.assign(laneOf(match), { title, href }));
  lane.held.splice(0, lane.held.map(plain).indexOf(plain(row)) + 1 || 1);
  lane.waiting.push(row);
  show();
  if (lane.waiting.length === 1) drain(match, lane);
}

export function holdBack(match, body) {
  laneOf(match).held.push({ body });
  show();
}

export function forget(match) {
  laneOf(match).held = [];
  show();
}

async function drain(match, lane) {
  while (lane.waiting.length) {
    const [{ url, body, seq, key }] = lane.waiting;
    const stamped = JSON.stringify({ ...body, expected_seq: sinceOwn(match, seq) });
    const { ok, answer } = await deliver({ url, body: stamped, key }, authorization);
    if (!ok) return holdAll(match, lane, answer.detail);
    made(match, answer.answer);
    if (match === openMatch()) tell(answer, "saved");
    lane.waiting.shift();
    show();
    refresh();
  }
  announce(match, "rows-stored");
}

/** What was typed after a refused row would go into the wrong rows. */
async function holdAll(match, lane, why) {
  await refresh();
  Object.assign(lane, { waiting: [], held: [...lane.waiting, ...lane.held], why });
  tell(match === openMatch() ? why : `${lane.title}\n${why}`, "refused");
  show();
  announce(match, "rows-refused");
}

function show() {
  for (const [match, { waiting, held }] of Object.entries(lanes)) if (!waiting.length && !held.length) delete lanes[match];
  store.set(Object.keys(lanes).length ? lanes : null);
  const outbox = document.getElementById("outbox");
  outbox.textContent = "";
  outbox.append(...Object.entries(lanes).map(card));
}

function card([match, lane]) {
  const shown = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
  Object.assign(shown.querySelector("a"), { href: lane.href, textContent: lane.title });
  for (const kind of ["waiting", "held"]) {
    const rows = lane[kind].map(({ body }) => Object.assign(document.createElement("bdi"), { textContent: body.line }));
    shown.querySelector(`.${kind} span`).append(...rows);
    shown.querySelectorAll(`.${kind}`).forEach((part) => (part.hidden = !rows.length));
  }
  shown.querySelector("button").onclick = () => forget(match);
  return shown;
}

if (authorization) {
  show();
  Object.entries(lanes).forEach(([match, lane]) => drain(match, lane));
}
