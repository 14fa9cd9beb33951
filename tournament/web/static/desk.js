// The scorekeeper's page. Its forms say where they go; this turns them into API calls.

import { GLANCE_MS, followLog, isSending, seenSeq, send, shownMatch, shownSeq, tellSaved } from "./private.js";

// Other matches' rows change nothing here.
const ROW_EVENTS = ["GuessMade", "FeedbackGiven"];
const byId = (id) => document.getElementById(id);

const refresh = followLog({
  concerns: (event) => event.match === shownMatch() || !ROW_EVENTS.includes(event.type),
  extras: () => ({ find: byId("find") ? byId("find").value : "" }),
  updated() {
    toldSeq = toldSeq || shownSeq();
    keepTyping();
  },
  gapMs: 500,
});

// Hands stay on the keyboard: the focus is in the row, or once the match is over, in the search.
function keepTyping() {
  const idle = document.activeElement === document.body && getSelection().type !== "Range";
  const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  const field = byId("line") || byId("find");
  if (idle && hasKeyboard && field) field.focus({ preventScroll: true });
}

/** `scores.3` is a key within `scores`, and `losers[]` an item of a list. Blanks are left out. */
function bodyOf(form) {
  const body = {};
  for (const [name, value] of new FormData(form)) {
    if (!value.trim()) continue;
    const [field, key] = name.replace("[]", "").split(".");
    if (name.endsWith("[]")) body[field] = [...(body[field] || []), value];
    else if (key) body[field] = { ...body[field], [key]: value };
    else body[field] = form.elements[name].type === "checkbox" ? true : value;
  }
  return body;
}

// A form is meant for the match as it stood when the form was begun, or as this desk has left it.
const begun = new WeakMap();
const refusedAt = new WeakMap();
let ownSeq = 0;
const meantFor = (seq) => (seq ? Math.max(seq, ownSeq) : seenSeq());

function post(form, body, seq) {
  let saved = false;
  const settle = (receipt) => {
    if (receipt) tellSaved(receipt);
    if (receipt && form.dataset.scope !== "tournament") ownSeq = receipt.last_seq || ownSeq;
    saved = Boolean(receipt);
    return refresh();
  };
  const stamped = { ...body, expected_seq: meantFor(seq) };
  return send(form.dataset.action, stamped, settle, form.dataset.scope).then(() => saved);
}

// A quick typist enters the next row before the last is acknowledged, so rows wait their turn.
const rows = [];
// Where the board stood when a row was begun. If it has moved since, a code could land as a guess.
let begunAt = {};

// What this desk is sure to know of: the match as it opened, or as a refusal last described it.
let toldSeq;

/** What is written on the peg that a letter or a digit stands for, by the key under the boards. */
function faceOf(character) {
  const pegs = [...document.querySelectorAll("[data-keys] .peg")];
  const peg = pegs.find((each) => each.parentElement.dataset.keys.split(" ").includes(character));
  return peg ? peg.textContent : character;
}

function repeatsLastRow(line) {
  const last = [...document.querySelectorAll("#games .turns .pegs")].pop();
  const typed = [...line.toUpperCase().replace(/[\s,،]/g, "")].map(faceOf).join("");
  return Boolean(last) && typed.startsWith(last.textContent);
}

function postRow(form, { body, begunAt: { seq, ...place } }) {
  return post(form, { ...body, ...place }, seq);
}

async function enterRow(form) {
  if (!form.elements.line.value.trim()) return;
  // Someone reading from paper may not have noticed another desk enter this very row.
  const seq = repeatsLastRow(form.elements.line.value) ? Math.min(toldSeq, begunAt.seq) : begunAt.seq;
  rows.push({ body: bodyOf(form), begunAt: { ...begunAt, seq } });
  form.elements.line.value = "";
  if (rows.length > 1) return;
  while (rows.length && (await postRow(form, rows[0]))) {
    rows.shift();
    form.elements.as_given.checked = false;
  }
  // After a refusal, what was typed ahead would go into the wrong rows.
  const [refused] = rows.splice(0);
  if (!refused) return;
  toldSeq = shownSeq();
  form.elements.line.value = refused.body.line;
  begunAt = { ...refused.begunAt, seq: toldSeq };
}

async function submit(form) {
  // The second half of a double tap must not push through what the first was refused.
  if (isSending() || performance.now() - refusedAt.get(form) < GLANCE_MS) return;
  const seq = begun.get(form);
  begun.delete(form);
  if (await post(form, bodyOf(form), seq)) form.reset();
  else refusedAt.set(form, performance.now());
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.id === "lines") return enterRow(form);
  if (form.id !== "search") return submit(form);
  const first = (await refresh()) && byId("found").querySelector("a");
  if (first) first.click();
});

document.addEventListener("beforeinput", ({ target }) => {
  if (target.id !== "line" || target.value.length > target.selectionEnd - target.selectionStart) return;
  const { game, row } = target.dataset;
  const place = rows.length ? {} : { game: Number(game), row: Number(row) || undefined };
  begunAt = { ...place, seq: seenSeq() };
});
document.addEventListener("input", ({ target }) => {
  refusedAt.delete(target.form);
  if (target.id === "find") refresh();
  else if (!begun.has(target.form)) begun.set(target.form, seenSeq());
});
document.addEventListener("click", ({ target }) => {
  if (target.id === "claim") send(target.dataset.action, { expected_seq: seenSeq() }, refresh);
});
