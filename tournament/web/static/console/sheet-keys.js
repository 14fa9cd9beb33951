// The keyboard on the desk's two sheets. Where a key leads is decided here and at once, from the
// page as it stands, so typing never outruns the network.

import { thisPage } from "../live.js";
import { boxesOf, enter } from "./cells.js";
import { tell } from "./dialog.js";
import { unsentIn } from "./outbox.js";
import { go } from "./page.js";

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;
const after = (stops, stop, step = 1) => stops[stops.indexOf(stop) + step];

function focus(box) {
  const target = box || byId("find");
  target.focus();
  if (target.select) target.select();
}

// Slips come in any order, so a line that was found by its table leads back to the search.
let sought = null;
// Whoever was sought by name gives their own score first.
let firstBox = null;

function leaveLine(cell) {
  const isBlank = boxesOf(cell).every((box) => !box.value);
  if (cell === sought && isBlank) return whileOpening(go(cell.querySelector(".opens").href).then(() => byId("score-sheet")));
  enter(cell);
  // Where lines come and go, the next one down may be another by the time it is typed in.
  const next = cell !== sought && !cell.closest(".shifting") && after(all("#results-sheet .cell"), cell);
  return focus(next && boxesOf(next)[0]);
}

/** The pegs in a box, by the key under the sheet. Colours that are typed by name are not read. */
function pegsIn(cell) {
  const keys = all("[data-keys]").map(({ dataset }) => dataset.keys.split(" "));
  const typed = [...boxesOf(cell)[0].value.toUpperCase().replace(/[\s,،]/g, "")];
  return typed.map((character) => keys.findIndex((each) => each.includes(character)));
}

// A code is hidden once it is on record, but its typist still knows when a row has cracked it.
const codes = new Map();

function leaveRow(cell) {
  const [code, ...rows] = all(".cell", cell.parentElement);
  const pegs = pegsIn(cell);
  if (cell.matches(".code") && pegs.length) codes.set(code.id, pegs);
  const secret = code.matches(".code") ? codes.get(code.id) || pegsIn(code) : [];
  const cracks = cell !== code && secret.length && secret.every((peg, at) => peg >= 0 && peg === pegs[at]);
  enter(cell);
  const next = after(all("#games .cell"), cracks ? rows[rows.length - 1] : cell);
  focus(next && boxesOf(next)[0]);
}

function pressEnter(box) {
  const cell = box.closest(".cell");
  if (!cell) return search(box);
  if (!cell.matches(".table-line")) return leaveRow(cell);
  const first = cell === sought ? firstBox : boxesOf(cell)[0];
  const second = boxesOf(cell).find((each) => each !== first);
  return box === first && first.value ? focus(second) : leaveLine(cell);
}

// After a search has failed, the scores that were meant for it must not be taken for a table.
let failed = null;

function search(box) {
  const typed = box.value.trim();
  if (!typed || (failed && typed.startsWith(failed) && /^\p{Nd}*$/u.test(typed.slice(failed.length)))) return;
  const table = typed.replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16);
  const isATable = byId("results-sheet") && /^\d+$/.test(table);
  const ever = isATable ? all(`.cell[data-table="${Number(table)}"]`) : [];
  // Where matches take turns at a table, its number means the one that is there now.
  const now = ever.filter((line) => !line.matches(".finished"));
  const lines = now.length ? now : ever;
  if (lines.length === 1) return arrive(lines[0]);
  failed = typed;
  if (isATable) tell(lines.length ? box.dataset.several : box.dataset.none, "warned");
  whileOpening(go(thisPage({ find: typed }), { replace: true, keep: true }).then((fetched) => fetched && !isATable && openFound()));
}

function arrive(line, entrant) {
  [sought, failed, byId("find").value] = [line, null, ""];
  firstBox = boxesOf(line).find(({ name }) => name === `scores.${entrant}`) || boxesOf(line)[0];
  focus(firstBox);
  if (byId("found")) go(thisPage({ find: "" }), { replace: true, keep: true });
  return true;
}

/** A search that could mean several people opens nothing, and the arrow keys choose among them. */
async function openFound() {
  const first = document.querySelector("#found [data-match]");
  if (!first || !("sure" in byId("found").dataset)) return false;
  const line = all("#results-sheet .cell").find(({ dataset }) => dataset.match === first.dataset.match);
  if (line) return arrive(line, byId("found").dataset.sought);
  if (byId("results-sheet")) return false;
  failed = null;
  return go(first.querySelector("a").href);
}

// What is typed while a match is being found is typed again there, or else left in the search.
let typedAhead = null;

async function whileOpening(opening) {
  typedAhead = [];
  const opened = await opening;
  const keys = typedAhead;
  typedAhead = null;
  if (opened && byId("score-sheet")) focus(firstEmpty());
  for (const key of opened ? keys : []) {
    if (typedAhead) typedAhead.push(key);
    else if (key === "Enter") pressEnter(document.activeElement);
    else document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
  }
}

function firstEmpty() {
  const cell = all("#games .cell.empty").find(({ id }) => !unsentIn(id) || unsentIn(id).state === "draft");
  return cell && boxesOf(cell)[0];
}

function step(box, by) {
  const cell = box.closest(".cell");
  if (!cell) return after(all("#desk #find, #found a, #desk .cell input"), box, by);
  const next = after(all("#desk .cell"), cell, by);
  return next ? boxesOf(next)[Math.min(boxesOf(cell).indexOf(box), boxesOf(next).length - 1)] : byId("find");
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!byId("desk") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (typedAhead && (key.length === 1 || key === "Enter" || key === "Backspace")) typedAhead.push(key);
  else if (!target.matches("#find, #found a, .cell input")) return;
  else if (key === "Enter" && target.matches("input")) pressEnter(target);
  else if (key === "ArrowDown" || key === "ArrowUp") focus(step(target, key === "ArrowUp" ? -1 : 1) || target);
  else if (key === "Escape") focus(Object.assign(byId("find"), { value: (failed = "") }));
  else return;
  event.preventDefault();
});

// A box that is clicked is typed over, as one that is reached by the keyboard is.
let entering = null;
document.addEventListener("pointerdown", ({ target }) => (entering = target !== document.activeElement && target));
document.addEventListener("click", ({ target }) => target === entering && target.matches(".cell input") && target.select());

document.addEventListener("submit", ({ target }) => target.id === "find-match" && search(byId("find")));
document.addEventListener("focusin", ({ target }) => sought && !sought.contains(target) && (sought = null));

// Hands stay on the keyboard. A box that another desk has filled under the cursor is typed over.
document.addEventListener("shown", ({ detail: { arrived } }) => {
  if (!byId("find")) return;
  const { activeElement: inUse } = document;
  const cell = inUse.matches("input") && inUse.closest(".cell");
  if (cell && !unsentIn(cell.id)) inUse.select();
  if (arrived) failed = null;
  const idle = inUse === document.body && getSelection().type !== "Range";
  if ((arrived || idle) && hasKeyboard()) (firstEmpty() || byId("find")).focus({ preventScroll: true });
});
