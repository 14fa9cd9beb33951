// The player's page. The server draws the match; this keeps the row that is being put together.

import { followSeat, isSending, seenSeq, send, shownMatch, shownSeq, tell } from "./private.js";

let draft = { turn: null, colours: [] };

const entry = () => document.getElementById("entry");
const all = (selector) => [...entry().querySelectorAll(selector)];
const isFull = () => draft.colours.every(Boolean);

const { shows } = followSeat(updated);

function updated() {
  if (!entry()) return;
  const { game, row } = entry().dataset;
  const turn = [shownMatch(), game, row].join("/");
  if (turn !== draft.turn) {
    draft = { turn, colours: all("[data-hole]").map(() => null) };
    document.querySelector("#board .turns > :last-child")?.scrollIntoView({ block: "nearest" });
  }
  draw();
}

function draw() {
  const keys = all("[data-colour]");
  all("[data-hole]").forEach((hole, at) => {
    const key = keys.find(({ dataset }) => dataset.colour === draft.colours[at]);
    hole.replaceChildren(...(key ? [key.firstElementChild.cloneNode(true)] : []));
    hole.setAttribute("aria-label", [hole.dataset.label, key?.getAttribute("aria-label")].join(" "));
    hole.classList.toggle("next", at === draft.colours.indexOf(null));
  });
  // Not `disabled`, which would take the focus away.
  document.getElementById("send").setAttribute("aria-disabled", !isFull());
}

function put(at, colour) {
  if (at < 0 || isSending()) return;
  draft.colours[at] = colour;
  tell("");
  draw();
}

const add = (colour) => put(draft.colours.indexOf(null), colour);
const erase = () => put(draft.colours.map(Boolean).lastIndexOf(true), null);

function submit() {
  if (!isFull()) return;
  const sent = draft;
  const { move, game, row } = entry().dataset;
  const body = { pegs: sent.colours, game: Number(game), row: Number(row) || undefined, expected_seq: shownSeq() };
  send(move === "code" ? "code" : "guesses", body, (receipt) => {
    if (receipt) sent.colours.fill(null);
    return shows(receipt);
  });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const { action, colour, hole } = button?.dataset ?? {};
  if (action) send(action, { expected_seq: seenSeq() }, shows);
  else if (colour) add(colour);
  else if (hole) put(Number(hole), null);
  else if (button?.id === "erase") erase();
});

document.addEventListener("keydown", (event) => {
  if (!entry() || event.ctrlKey || event.metaKey || event.altKey) return;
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
  return keys.find((each) => each.keys.split(" ").some((one) => one === typed || one === key))?.colour;
}
