// How much of the open match the person at the desk knows of. A ruling names the last event that
// they have seen, and the service refuses it if the match has changed since.

import { GLANCE_MS } from "../deliver.js";
import { shownSeq } from "../live.js";

export function openMatch() {
  const sheet = document.getElementById("score-sheet");
  return sheet && sheet.dataset.match;
}

// `glanced` has been on the screen long enough to be read.
export let known = {};
const own = new Map();

export function catchUp() {
  known = { match: openMatch(), glanced: shownSeq() };
}

/** After a change of their own. */
export const made = (match, { last_seq }) => last_seq && own.set(match, last_seq);

export const sinceOwn = (match, seq) => Math.max(seq, own.get(match) || 0);

document.addEventListener("shown", () => {
  if (known.match !== openMatch()) return catchUp();
  const [then, seq] = [known, shownSeq()];
  setTimeout(() => (then.glanced = seq), GLANCE_MS);
});
