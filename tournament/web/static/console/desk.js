// The desk: its search, its keyboard, and keeping two desks from undoing each other's work.

import { GLANCE_MS } from "../deliver.js";
import { kept } from "../kept.js";
import { main, thisPage } from "../live.js";
import { go, refresh } from "./page.js";
import { fill } from "./rows.js";
import { catchUp, known, made, openMatch, sinceOwn } from "./seen.js";

const byId = (id) => document.getElementById(id);
const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;

// Most desks enter totals, but one that has entered a row mostly goes on doing so.
const entersRows = kept("sessionStorage", "enters-rows");
const firstScore = () => document.querySelector("#boards .score input");
const firstBox = () => (!entersRows.get() && firstScore()) || byId("line");

document.addEventListener("submit", ({ target }) => target.id === "lines" && entersRows.set(true));

// A level score in a knockout leaves the boxes open for two more games.
document.addEventListener("sent", ({ target: form, detail: result }) => {
  if (form.dataset.useCase !== "matches.result" || !result || !result.ok) return;
  entersRows.set(false);
  if (result.answer.match.turn && hasKeyboard() && firstScore()) firstScore().focus();
});

let mending;

document.addEventListener("shown", ({ detail: { arrived } }) => {
  if (!byId("desk")) return;
  // Once the desk has found its tournament it stays there, whichever ends or begins.
  if (!new URLSearchParams(location.search).get("t")) go(thisPage({ t: main.dataset.slug }), { replace: true, keep: true });
  const pegs = byId("right-pegs");
  if (pegs && pegs.form.id !== mending) {
    pegs.focus();
    pegs.select();
  } else {
    keepTyping(arrived);
  }
  mending = pegs && pegs.form.id;
});

// Hands stay on the keyboard: the focus is in the first box, or once the match is over, in the search.
function keepTyping(arrived) {
  const idle = document.activeElement === document.body && getSelection().type !== "Range";
  const field = firstBox() || byId("find");
  if ((arrived || idle) && hasKeyboard() && field) field.focus({ preventScroll: true });
}

// What is typed while a match is opening is the start of its first row or score.
let typedAhead = null;

/** A search that could mean several people opens nothing, and the arrow keys choose among them. */
async function openFound() {
  typedAhead = "";
  const first = (await refresh()) && document.querySelector("#found [id^=match-] a");
  const sure = first && "sure" in byId("found").dataset;
  if (first && !sure) first.focus();
  const opened = sure && (await go(first.href));
  const typed = typedAhead;
  typedAhead = null;
  if (opened && typed && firstBox()) fill(firstBox(), typed);
}

document.addEventListener("submit", ({ target }) => target.id === "find-match" && typedAhead === null && openFound());

document.addEventListener("beforeinput", (event) => {
  if (typedAhead === null || event.target.id !== "find") return;
  event.preventDefault();
  typedAhead += event.data || "";
});

/** Where a key takes the focus, if anywhere. */
function onward({ key, target }) {
  const along = (selector, step) => {
    const stops = [...document.querySelectorAll(selector)];
    return stops.includes(target) && stops[stops.indexOf(target) + step];
  };
  if (key === "Escape") return target.matches("#line, #boards .score input") && byId("find");
  if (key === "ArrowDown" || key === "ArrowUp") return along("#desk #find, #desk #found a", key === "ArrowUp" ? -1 : 1);
  const score = key === "Enter" && along("#boards .score input", 1);
  return score && !score.value && score;
}

document.addEventListener("keydown", (event) => {
  const next = onward(event);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

// A form that changes play is meant for the match as it stood when the form was begun.
const CHANGES_NO_PLAY = /\.(pause|resume|give|set_table|own_code)$/;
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
