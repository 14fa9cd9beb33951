// The desk's cells: keeping what is typed in them, and showing how far it has got.

import { shownSeq } from "../live.js";
import { tell } from "./dialog.js";
import { bodyOf } from "./forms.js";
import { draft, forget, isHeldUp, resume, send, tryAgain, unsent, unsentIn } from "./outbox.js";
import { refresh, touch, untouch } from "./page.js";
import { made, openMatch } from "./seen.js";
import { authorization } from "./token.js";

const byId = (id) => document.getElementById(id);
const make = (tag, textContent = "", more = {}) => Object.assign(document.createElement(tag), { textContent }, more);
const words = byId("unsent").dataset;

export const boxesOf = (cell) => [...cell.querySelectorAll("input")];

function entryOf(cell) {
  const { match, place, name, title, href, recorded } = cell.dataset;
  const form = cell.querySelector("form");
  const values = boxesOf(cell).map((box) => box.value);
  return { id: cell.id, match, place: Number(place), name, title, href, recorded, url: form.dataset.url, body: bodyOf(form), values };
}

/** A line of scores waits until it has both. An emptied row is sent, to be asked about. */
export function enter(cell) {
  const [entry, typed] = [entryOf(cell), unsentIn(cell.id)];
  if (!typed || typed.state !== "draft") return;
  const isBlank = entry.values.map((value) => !value.trim());
  if (isBlank.every(Boolean) && !cell.matches(".filled")) drop(cell.id);
  else if (!(cell.matches(".table-line") && isBlank.includes(true))) send(entry);
}

function drop(id) {
  forget(id);
  if (byId(id)) release(byId(id));
  refresh();
}

/** From now on it shows what is on record. */
function release(cell) {
  untouch(cell.querySelector("form"));
  if (!unsentIn(cell.id)) cell.querySelector("form").reset();
}

document.addEventListener("input", ({ target }) => target.closest(".cell") && draft(entryOf(target.closest(".cell"))));

// Turning to another window is no sign that the typing is done.
document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const cell = target.closest(".cell");
  if (cell && document.hasFocus() && document.activeElement !== target && !cell.contains(relatedTarget)) enter(cell);
});

document.addEventListener("cell-stored", ({ detail: { entry, receipt } }) => {
  if (byId(entry.id) && !unsentIn(entry.id)) untouch(byId(entry.id).querySelector("form"));
  made(entry.match, receipt.answer);
  const { warnings, match, last_seq } = receipt.answer;
  if (last_seq && (warnings.length || !entry.place || !match.turn)) tell(receipt, "saved");
  refresh();
});

/** Why it is not on record, and what can be done about it. */
function noteOn(entry) {
  const { id, state, problem } = entry;
  if (state === "waiting") return [make("p", isHeldUp(entry) ? words.behind : words.waiting)];
  const [question] = (state === "refused" && (problem.fields || {}).questions) || [];
  const lines = question ? [question.text, ...question.details] : [state === "refused" ? problem.detail : words[state]];
  const answers = (question ? question.answers : []).map(({ text, field, value }) => {
    const answer = { ...entry.answer, [field]: value, expected_seq: problem.fields.seq };
    return make("button", text, { type: "button", onclick: () => (value === "keep" ? drop(id) : send({ ...entry, answer })) });
  });
  const buttons = make("p", "", { className: "answers" });
  buttons.append(...answers);
  if (problem ? problem.code !== "cell-filled" : true) buttons.append(make("button", words.forget, { type: "button", onclick: () => drop(id) }));
  return [...lines.map((line) => make("p", line)), buttons];
}

/** Only if it has changed, or a button would go from under a finger. */
function fill(element, version, children) {
  if (element.dataset.version === version) return;
  element.dataset.version = version;
  element.textContent = "";
  element.append(...children());
}

const versionOf = (entry) => [entry.id, entry.key, entry.state, isHeldUp(entry)].join();

function card(entry) {
  const shown = make("section");
  const typed = make("p", `${entry.name}: `);
  typed.append(...entry.values.map((value) => make("bdi", value)));
  shown.append(make("a", entry.title, { href: entry.href }), typed, ...noteOn(entry));
  return shown;
}

function show() {
  for (const cell of document.querySelectorAll(".cell")) {
    const entry = unsentIn(cell.id);
    const isBeingTyped = entry && entry.state === "draft" && cell.querySelector("form").contains(document.activeElement);
    const noted = entry && !isBeingTyped;
    if (entry) {
      touch(cell.querySelector("form"));
      boxesOf(cell).forEach((box, at) => box.value !== entry.values[at] && (box.value = entry.values[at]));
    } else if (cell.dataset.state) {
      untouch(cell.querySelector("form"));
    }
    cell.dataset.state = noted ? entry.state : "";
    fill(cell.querySelector(".note"), noted ? versionOf(entry) : "", () => (noted ? noteOn(entry) : []));
  }
  const elsewhere = authorization ? unsent().filter(({ id }) => !byId(id)) : [];
  fill(byId("outbox"), elsewhere.map(versionOf).join(), () => elsewhere.map(card));
}

/** A question is about what was on record. Once that has changed, it may have answered itself. */
function askAgain() {
  for (const entry of unsent()) {
    const { recorded } = byId(entry.id) ? byId(entry.id).dataset : entry;
    if (entry.state !== "refused" || recorded === entry.recorded) continue;
    if (entry.recorded) send({ ...entry, recorded, answer: null });
    else entry.recorded = recorded;
  }
}

let seq;

document.addEventListener("outbox", show);
document.addEventListener("focusin", show);
document.addEventListener("shown", () => {
  askAgain();
  show();
  if (openMatch() && seq !== shownSeq()) tryAgain(openMatch());
  seq = shownSeq();
});

resume();
