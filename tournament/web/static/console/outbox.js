// What has been typed into cells, and is not on record yet. It outlasts a reload and a closed tab.
// Each entry names its cell, so it does no harm if it is sent late, twice, or by two tabs.

import { deliver, freshKey } from "../deliver.js";
import { authorization } from "./token.js";

const PREFIX = "unsent:";
// By the next day, the same address may be another database's.
const SENT_WITHIN_MS = 12 * 60 * 60 * 1000;

// By cell. An entry's `state` is `draft`, `waiting`, `behind` (the cells before it) or `refused`.
const entries = new Map();

export const unsent = () => [...entries.values()].sort((one, other) => one.typed - other.typed);
export const unsentIn = (id) => entries.get(id);

const announce = (what, detail) => document.dispatchEvent(new CustomEvent(what, { detail }));

function store(id, entry) {
  if (entry) entries.set(id, entry);
  else entries.delete(id);
  try {
    if (entry) localStorage.setItem(PREFIX + id, JSON.stringify(entry));
    else localStorage.removeItem(PREFIX + id);
  } catch (error) {
    // Then it lasts as long as the page.
  }
  announce("outbox");
}

export const draft = (entry) => store(entry.id, { ...entry, state: "draft", typed: Date.now() });

export function send(entry) {
  store(entry.id, { ...entry, state: "waiting", problem: null, key: freshKey(), typed: Date.now() });
  drain();
}

export function forget(id) {
  store(id, null);
  drain();
}

const before = ({ match, place }) => unsent().filter((each) => each.match === match && each.place && each.place < place);

/** A later row is not stored past one that is in doubt, as that one may yet be put in above it. */
export const isHeldUp = (entry) => before(entry).some(({ state }) => state === "refused" || state === "draft");

const isNext = (entry) => entry.state === "waiting" && before(entry).every(({ state }) => state === "behind");

/** For when the match has changed, so that their turn may have come. */
export function tryAgain(match) {
  for (const each of unsent()) if (each.match === match && each.state === "behind") each.state = "waiting";
  drain();
}

let draining = false;

async function drain() {
  if (draining) return;
  draining = true;
  for (let entry; (entry = unsent().find(isNext)); ) {
    const { id, url, body, answer, key } = entry;
    const sent = await deliver({ url, body: JSON.stringify({ ...body, ...answer }), key }, authorization);
    const isCurrent = entries.has(id) && entries.get(id).key === key;
    if (sent.ok) {
      if (isCurrent) store(id, null);
      announce("cell-stored", { entry, receipt: sent.answer });
      tryAgain(entry.match);
    } else if (isCurrent) {
      store(id, refused(entry, sent.answer));
    }
  }
  draining = false;
}

function refused(entry, problem) {
  // An answer was about the cell as it stood, so the question is put again.
  if (problem.code === "changed-meanwhile") return { ...entry, answer: null, key: freshKey() };
  return { ...entry, state: problem.code === "cell-early" ? "behind" : "refused", problem };
}

function adopt(name, text) {
  if (!name || !name.startsWith(PREFIX)) return;
  const [id, entry] = [name.slice(PREFIX.length), JSON.parse(text)];
  if (entry) entries.set(id, Date.now() - entry.typed < SENT_WITHIN_MS ? entry : { ...entry, state: "draft" });
  else entries.delete(id);
}

addEventListener("storage", ({ key, newValue }) => {
  adopt(key, newValue);
  announce("outbox");
  if (authorization) drain();
});

export function resume() {
  try {
    for (const name of Object.keys(localStorage)) adopt(name, localStorage.getItem(name));
  } catch (error) {
    // The browser stores nothing.
  }
  // What was refused may have been for a link that has since been replaced.
  for (const each of unsent()) if (each.state !== "draft") each.state = "waiting";
  if (authorization) drain();
}
