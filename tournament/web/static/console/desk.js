// The desk: keeping to its sheet, and keeping two desks' rulings from undoing each other.

import { GLANCE_MS } from "../deliver.js";
import { main, thisPage } from "../live.js";
import { go } from "./page.js";
import { catchUp, known, made, openMatch, sinceOwn } from "./seen.js";
import "./sheet-keys.js";

const byId = (id) => document.getElementById(id);

// Once the desk has found its tournament and its rounds it stays there, whatever ends or begins.
// Otherwise a table's number would come to mean another match while it was being typed.
document.addEventListener("shown", () => {
  if (!byId("desk")) return;
  const [asked, { rounds = "" }] = [new URLSearchParams(location.search), byId("desk").dataset];
  if (!asked.get("t") || (asked.get("rounds") || "") !== rounds) go(thisPage({ t: main.dataset.slug, rounds }), { replace: true, keep: true });
});

// A form that changes play is meant for the match as it stood when the form was begun.
const CHANGES_NO_PLAY = /\.(pause|resume|give|set_table|own_code)$/;
const changesPlay = (form) => form.closest("#score-sheet") && !CHANGES_NO_PLAY.test(form.dataset.useCase);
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
