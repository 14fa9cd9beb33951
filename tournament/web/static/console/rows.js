// The desk's box for rows.

import { GLANCE_MS } from "../deliver.js";
import { tell } from "./dialog.js";
import { bodyOf } from "./forms.js";
import { forget, holdBack, laneOf, queue } from "./outbox.js";
import { catchUp, known, openMatch, sitting } from "./seen.js";

const box = () => document.getElementById("line");

// A row is meant for the board as it stood when the row was begun. Else a code could land as a guess.
let begunAt;
// An Enter that comes just after a refusal was meant for whatever was in the box before.
let refusedAt = -Infinity;

/** What is written on the peg that a letter or a digit stands for, by the key under the boards. */
function faceOf(character) {
  const pegs = [...document.querySelectorAll("[data-keys] .peg")];
  const peg = pegs.find((each) => each.parentElement.dataset.keys.split(" ").includes(character));
  return peg ? peg.textContent : character;
}

function repeatsLastRow(line) {
  const { last } = box().dataset;
  return Boolean(last) && [...line.toUpperCase().replace(/[\s,،]/g, "")].map(faceOf).join("").startsWith(last);
}

function enter(form) {
  const body = bodyOf(form);
  if (!body.line || performance.now() - refusedAt < GLANCE_MS) return;
  const begun = begunAt || known.glanced;
  // Someone reading from paper may not have noticed another desk enter this very row.
  queue(sitting().dataset, form.dataset.url, body, repeatsLastRow(body.line) ? Math.min(known.told, begun) : begun);
  form.reset();
  begunAt = undefined;
  box().focus({ preventScroll: true });
}

/** As if it had just been typed, so that the page leaves it alone. */
export function fill(field, value = "") {
  field[field.type === "checkbox" ? "checked" : "value"] = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  begunAt = known.glanced;
}

/** Puts the first row that is held back into the box, to be mended or entered as it is. */
function offer() {
  const [row] = laneOf(openMatch()).held;
  if (!row || !box()) return false;
  const fields = box().form.elements;
  for (const field of [fields.line, fields.as_given, fields.first_maker]) if (field) fill(field, row.body[field.name]);
  return true;
}

document.addEventListener("rows-refused", ({ detail: match }) => {
  if (match !== openMatch()) return;
  if (box() && box().value.trim()) holdBack(match, bodyOf(box().form));
  catchUp();
  offer();
  refusedAt = performance.now();
});

document.addEventListener("rows-stored", ({ detail: match }) => {
  if (match === openMatch() && box() && !box().value && offer()) box().select();
});

// Rows that were held back have no place once the match is seen to end without them.
let inPlay;

document.addEventListener("shown", () => {
  if (inPlay && inPlay === openMatch() && !box()) forget(inPlay);
  inPlay = box() && openMatch();
});

// What was said of one match is not left standing over another.
let spokenOf;

document.addEventListener("shown", ({ detail: { arrived } }) => {
  if (!arrived) return;
  begunAt = undefined;
  if (offer()) tell(laneOf(openMatch()).why, "refused");
  else if (spokenOf && spokenOf !== openMatch()) tell("");
  spokenOf = openMatch();
});

document.addEventListener("beforeinput", ({ target }) => {
  if (target !== box()) return;
  if (target.value.length <= target.selectionEnd - target.selectionStart) begunAt = known.glanced;
});

document.addEventListener("input", ({ target }) => box() && target.form === box().form && (refusedAt = -Infinity));
document.addEventListener("submit", ({ target }) => target.id === "lines" && enter(target));
