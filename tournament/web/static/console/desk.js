// The desk: its search, its keyboard, and keeping two desks from undoing each other's work.

import { GLANCE_MS } from "../deliver.js";
import { main, thisPage } from "../live.js";
import { go, refresh } from "./page.js";
import "./rows.js";
import { catchUp, known, made, openMatch, sinceOwn } from "./seen.js";

const byId = (id) => document.getElementById(id);
const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;

function typeOver(field) {
  field.focus();
  field.select();
}

let mending;

document.addEventListener("shown", ({ detail: { arrived } }) => {
  if (!byId("desk")) return;
  // Once the desk has found its tournament it stays there, whichever ends or begins.
  if (!new URLSearchParams(location.search).get("t")) go(thisPage({ t: main.dataset.slug }), { replace: true, keep: true });
  const pegs = byId("right-pegs");
  if (pegs && pegs.form.id !== mending) typeOver(pegs);
  else keepTyping(arrived);
  mending = pegs && pegs.form.id;
});

// Hands stay on the keyboard: the focus is in the row, or once the match is over, in the search.
function keepTyping(arrived) {
  const idle = document.activeElement === document.body && getSelection().type !== "Range";
  const field = byId("line") || byId("find");
  if ((arrived || idle) && hasKeyboard() && field) field.focus({ preventScroll: true });
}

/** A search that could mean several people opens nothing, and the arrow keys choose among them. */
document.addEventListener("submit", async ({ target }) => {
  if (target.id !== "find-match" || !(await refresh()) || !byId("found")) return;
  const first = byId("found").querySelector("[id^=match-] a");
  if (first && "sure" in byId("found").dataset) first.click();
  else if (first) first.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && event.target.id === "line") return typeOver(byId("find"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = step ? [...document.querySelectorAll("#desk #find, #desk #found a")] : [];
  const next = stops.includes(event.target) && stops[stops.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// A form that changes play is meant for the match as it stood when the form was begun.
const CHANGES_NO_PLAY = /^clocks\.|^matches\.set_table$|^moves\.own_code$/;
const changesPlay = (form) => form.closest("#sitting") && !CHANGES_NO_PLAY.test(form.dataset.useCase);
const begun = new WeakMap();
let sentFor;

// The second half of a double tap must not undo the first, nor push through what it was refused.
let answeredAt = -Infinity;

document.addEventListener("input", ({ target: { form } }) => {
  answeredAt = -Infinity;
  if (form && !begun.has(form)) begun.set(form, known.glanced);
});

function ignoreDoubleTap(event) {
  const { dataset } = event.target;
  const actsAtOnce = event.target.closest("#page") && byId("desk") && dataset.method === "POST" && !("preview" in dataset || "byHand" in dataset);
  if (!actsAtOnce || performance.now() - answeredAt > GLANCE_MS) return;
  event.preventDefault();
  event.stopPropagation();
}

document.addEventListener("submit", ignoreDoubleTap, true);

document.addEventListener("sending", ({ target: form, detail }) => {
  sentFor = changesPlay(form) && openMatch();
  if (sentFor) detail.fields.expected_seq = sinceOwn(sentFor, begun.get(form) || known.glanced);
  begun.delete(form);
});

document.addEventListener("sent", ({ target: form, detail: result }) => {
  if (!result) return;
  if (sentFor && result.ok) made(sentFor, result.answer);
  const onShown = () => {
    answeredAt = performance.now();
    if (!result.ok) catchUp();
  };
  if (byId("desk") && (result.problem || form.dataset.method === "POST")) document.addEventListener("shown", onShown, { once: true });
});
