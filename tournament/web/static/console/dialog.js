// What is said over the page: a word in passing, a question, or an answer to be read.

import { GLANCE_MS } from "../deliver.js";

const PASSING_MS = 6000;

const byId = (id) => document.getElementById(id);
const told = byId("told");
let fading;

const fill = (element, words) => (typeof words === "string" ? (element.textContent = words) : (element.innerHTML = words.html));

/** `words` are text, or `{html}` from the server. Only plain good news goes by itself. */
export function tell(words, mood = "") {
  clearTimeout(fading);
  fill(told, words);
  told.className = mood === "saved" && told.querySelector(".warning") ? "warned" : mood;
  fading = null;
  if (told.className === "saved") fade();
  else if (told.firstChild) told.prepend(byId("told-close").content.cloneNode(true));
  makeWay();
}

const fade = () => (fading = fading || setTimeout(() => tell(""), PASSING_MS));

/** It goes to the top rather than cover the box or the button in use, and the page can scroll clear of it. */
function makeWay() {
  const { activeElement: inUse, body } = document;
  if (told.contains(inUse)) return;
  delete told.dataset.above;
  if (told.className !== "saved") body.style.paddingBottom = told.firstChild ? `${told.offsetHeight + 40}px` : "";
  if (!told.firstChild || inUse === body) return;
  const [words, work] = [told, inUse.closest("form, details") || inUse].map((each) => each.getBoundingClientRect());
  if (work.bottom > words.top && inUse.getBoundingClientRect().top > words.height) told.dataset.above = "";
}

for (const kind of ["focusin", "scroll"]) document.addEventListener(kind, makeWay);
// Once they are typing again they are mending its cause, or have gone on to something else.
document.addEventListener("input", ({ isTrusted }) => isTrusted && told.firstChild && fade());
told.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
told.addEventListener("click", ({ target }) => (target.closest("button") || getSelection().type !== "Range") && tell(""));

/** Shows an overlay and keeps the focus in it, until a button in `ends` or Escape. Gives that button. */
export function modal(overlay, ends, focused) {
  const before = document.activeElement;
  const openedAt = performance.now();
  overlay.hidden = false;
  focused.focus({ preventScroll: true });
  return new Promise((resolve) => {
    const listeners = {
      // The second half of a double tap must not answer a question that nobody has read.
      click: ({ target, detail }) => ends.includes(target) && (detail < 2 || performance.now() - openedAt > GLANCE_MS) && end(target),
      keydown: (event) => (event.key === "Escape" ? end(null) : event.repeat && event.key === "Enter" && event.preventDefault()),
      focusin: ({ target }) => overlay.contains(target) || focused.focus(),
    };
    const each = (act) => Object.entries(listeners).forEach(([kind, listener]) => document[act](kind, listener));
    function end(button) {
      each("removeEventListener");
      overlay.hidden = true;
      if (before) before.focus({ preventScroll: true });
      resolve(button);
    }
    each("addEventListener");
  });
}

async function open(title, words, asks, changed) {
  const [yes, no] = [byId("dialog-yes"), byId("dialog-no")];
  byId("dialog-title").textContent = yes.textContent = title;
  byId("dialog-changed").hidden = !changed;
  byId("dialog-if").hidden = !asks || typeof words === "string";
  fill(byId("dialog-body"), words);
  yes.hidden = !asks;
  no.textContent = asks ? no.dataset.back : no.dataset.close;
  const chosen = await modal(byId("dialog"), [yes, no], asks ? yes : no);
  fill(byId("dialog-body"), ""); // It may have held a link.
  return chosen === yes;
}

/** Puts a refusal's question. Gives the answers, of which there are several if each part is asked, or null. */
export async function answered(title, { text, details, answers, parts }) {
  const make = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const [body, no] = [byId("dialog-body"), byId("dialog-no")];
  const labels = [...answers.map((answer) => answer.text), ...(parts.length ? [body.dataset.each] : [])];
  const buttons = labels.map((label) => make("button", label));
  const choices = make("p", "", "answers");
  const box = answers[0].value === "" && Object.assign(make("input"), { dir: "auto", id: "dialog-typed" });
  if (box) {
    box.setAttribute("aria-label", text);
    box.addEventListener("keyup", ({ key }) => key === "Enter" && box.value.trim() && buttons[0].click());
  }
  choices.append(...(box ? [box] : []), ...buttons);
  body.append(make("p", text), ...details.map((line) => make("p", line, "muted")), choices);
  byId("dialog-title").textContent = title;
  byId("dialog-changed").hidden = byId("dialog-if").hidden = byId("dialog-yes").hidden = true;
  no.textContent = no.dataset.back;
  const chosen = buttons.indexOf(await modal(byId("dialog"), [...buttons, no], box || body));
  fill(body, "");
  if (chosen < answers.length) return chosen < 0 ? null : [box ? { ...answers[0], value: box.value } : answers[chosen]];
  const every = [];
  for (const part of parts) {
    const own = await answered(title, part);
    if (!own) return null;
    every.push(...own);
  }
  return every;
}

/** `action` is the title, and the label of the button that goes ahead. */
export const confirmed = (action, words, changed = false) => open(action, words, true, changed);

export const present = (title, words) => open(title, words, false, false);
