// The player's page. The server draws it; this keeps the row in hand, and what has been read.

import { closeAside, guessAside, openAside } from "./aside.js";
import { kept } from "./kept.js";
import { main } from "./live.js";
import { signOut } from "./own-link.js";
import { GLANCE_MS, followSeat, inMatch, isSending, post, prepare, seenSeq, send, shownSeq, tell } from "./private.js";
import { showSkill } from "./skill.js";

const PEEK_MS = 8000;
const RETRY_MS = 10000;
const byId = (id) => document.getElementById(id);
const all = (selector) => [...byId("entry").querySelectorAll(selector)];
const whose = () => `${main.dataset.slug}/${byId("phone").dataset.entrant}`;

// Either may hold a secret code, so they go with the tab, and as soon as the move is made.
const draft = kept("sessionStorage", "row");
const unanswered = kept("sessionStorage", "sending");
const read = kept("localStorage", "read");

const turn = () => `${whose()}/${byId("phone").dataset.turn}`;
const colours = () => (draft.get() ? draft.get().colours : all("[data-hole]").map(() => null));
const isFull = () => colours().every(Boolean);
const canEnter = () => byId("entry") && !unread("ending");

/** The ending or the correction that is on the page, unless the player has put it away. */
function unread(id) {
  const notice = byId(id);
  const key = notice && `${whose()}/${notice.dataset.notice}`;
  return key !== (read.get() || {})[id] && key;
}

function putAway(id) {
  if (unread(id)) read.set({ ...read.get(), [id]: unread(id) });
  tell("");
  updated();
}

const { shows } = followSeat(updated);
let shown = {};
let scrolled = 0;
const sheet = () => byId(shown.ending ? "ending" : "sheet");

function updated() {
  if (!byId("phone")) return closeAside();
  if (main.hidden && !("free" in byId("phone").dataset)) (closeAside(), draft.set(null));
  if (draft.get() && draft.get().turn !== turn()) draft.set(null);
  // A game that is reopened may end in the same way again.
  if (!byId("ending") && read.get()) read.set({ ...read.get(), ending: undefined });
  const was = shown;
  // A game that was lost on time shows its code, which must wait for a row that is on its way.
  const ending = !unanswered.get() && unread("ending");
  document.body.classList.toggle("unanswered", Boolean(unanswered.get()));
  shown = {
    ending,
    since: ending === was.ending ? was.since : performance.now(),
    situation: `${byId("phone").dataset.state}/${turn()}`,
  };
  document.body.classList.toggle("at-an-ending", Boolean(ending));
  if (byId("correction")) byId("correction").hidden = !unread("correction");
  // A refusal is about the moment that it came in.
  if (shown.situation !== was.situation && !isSending()) tell("");
  // Any other update leaves the sheet where its reader has scrolled it.
  shown.layout = [ending, unread("correction"), sheet().clientHeight, main.querySelectorAll(".turn").length].join();
  const mended = correctedRow();
  main.querySelectorAll(".turn").forEach((row) => row.classList.toggle("corrected", row === mended));
  if (shown.layout !== was.layout) bringUp(mended || sheet().querySelector(".chart thead") || sheet().querySelector("section .board"));
  else if (!sheet().scrollTop) sheet().scrollTop = scrolled; // A patch that moves it loses its place.
  if (byId("entry")) draw();
  if (ending) holdGoOn();
  if (ending) showSkill();
  resume();
}

// The second half of a double tap on the last guess must not put its result away.
function holdGoOn() {
  const wait = shown.since + GLANCE_MS - performance.now();
  if (byId("go-on")) byId("go-on").disabled = wait > 0;
  if (wait > 0) setTimeout(holdGoOn, wait);
}

function correctedRow() {
  const row = unread("correction") && byId("correction").dataset.row;
  return row && sheet().querySelector(`section .turns > :nth-child(${row})`);
}

/** Brings its foot to the foot of the sheet. */
function bringUp(target) {
  const foot = (element) => element.getBoundingClientRect().bottom;
  sheet().scrollTop = 0;
  if (target) sheet().scrollTop = Math.ceil(foot(target) - foot(sheet()));
  scrolled = sheet().scrollTop;
}

document.addEventListener("scroll", ({ target }) => target === sheet() && (scrolled = target.scrollTop), true);

// A code that is left showing is soon seen by a neighbour.
let covering;
document.addEventListener("toggle", ({ target }) => {
  if (!target.querySelector("[data-secret]")) return;
  clearTimeout(covering);
  if (target.open) covering = setTimeout(() => (target.open = false), PEEK_MS);
}, true);

function draw() {
  const keys = all("[data-colour]");
  const row = colours();
  all("[data-hole]").forEach((hole, at) => {
    const key = keys.find(({ dataset }) => dataset.colour === row[at]);
    hole.innerHTML = key ? key.innerHTML : "";
    hole.setAttribute("aria-label", `${hole.dataset.label} ${key ? key.getAttribute("aria-label") : ""}`);
    hole.classList.toggle("next", at === row.indexOf(null));
  });
  // Not `disabled`, which would take the focus away.
  byId("send").setAttribute("aria-disabled", !isFull());
}

function put(at, colour) {
  if (at < 0 || isSending()) return;
  draft.set({ turn: turn(), colours: colours().map((each, hole) => (hole === at ? colour : each)) });
  tell("");
  draw();
}

const add = (colour) => put(colours().indexOf(null), colour);
const erase = () => put(colours().map(Boolean).lastIndexOf(true), null);

function afresh() {
  draft.set(null);
  if (byId("entry")) draw();
}

function submit() {
  if (!isFull() || isSending() || document.body.matches(".time-up")) return;
  const { move, game, row } = byId("entry").dataset;
  if (move === "warm-up") return guessAside(colours()).then((made) => made && afresh());
  const body = { pegs: colours(), game: Number(game), row: Number(row) || undefined, expected_seq: shownSeq() };
  unanswered.set({ whose: whose(), change: prepare(inMatch(move === "code" ? "code" : "guesses"), body) });
  putAway("correction");
  resume();
}

/** Posts the row that has had no answer, be it new or from before a reload. */
function resume() {
  const row = unanswered.get();
  if (!row || isSending()) return;
  if (row.whose !== whose()) return unanswered.set(null);
  post(row.change, async (receipt, refusal) => {
    if (receipt) draft.set(null);
    // The row is kept for when the card is known again, as after a restore on another computer.
    else if (refusal.status === 401 || refusal.status === 429) return new Promise(() => setTimeout(() => location.reload(), RETRY_MS));
    await shows(receipt);
    unanswered.set(null);
    // The page says so itself, for just as long as it is true.
    if (refusal && byId("phone") && ["paused", "late-move"].includes(byId("phone").dataset.state)) tell("");
    updated();
  });
}

addEventListener("resize", () => ((shown.layout = ""), updated()));

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { action, colour, hole } = button.dataset;
  if (action) send(inMatch(action), { expected_seq: seenSeq() }, shows);
  else if (button.id === "break") send("break", { player: byId("phone").dataset.entrant, back: Boolean(button.dataset.break) }, shows);
  else if ("aside" in button.dataset) Promise.resolve(openAside(button.dataset.aside)).then(afresh);
  else if (colour) add(colour);
  else if (hole) put(Number(hole), null);
  else if (button.matches(".sign-out")) signOut();
  else if (button.id === "erase") erase();
  else if (button.id === "go-on") putAway("ending");
  else if (button.id === "noted") putAway("correction");
});

document.addEventListener("keydown", (event) => {
  if (!canEnter() || event.ctrlKey || event.metaKey || event.altKey) return;
  const colour = colourFor(event);
  if (colour) add(colour);
  else if (event.key === "Backspace") erase();
  else if (event.key === "Enter" && sendsOnEnter(event.target)) submit();
  else return;
  event.preventDefault();
});

// Once the row is full, Enter on a colour has nothing else to do.
function sendsOnEnter(focused) {
  return isFull() && focused.matches("body, [data-colour]");
}

function colourFor({ key, code }) {
  // A Persian layout has no Latin letters, so the key's place stands in for one.
  const typed = /^[ -~]+$/.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
  const keys = all("[data-colour]").map(({ dataset }) => dataset);
  const found = keys.find((each) => each.keys.split(" ").some((one) => one === typed || one === key));
  return found && found.colour;
}
