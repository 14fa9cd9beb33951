// The scorekeeper's page. Its forms say where they go; this turns them into API calls.

import { follow, send, shownMatch, tellSaved } from "./private.js";

// Other matches' rows change nothing here.
const ROW_EVENTS = ["GuessMade", "FeedbackGiven"];
const byId = (id) => document.getElementById(id);

const refresh = follow({
  concerns: (event) => event.match === shownMatch() || !ROW_EVENTS.includes(event.type),
  extras: () => ({ find: byId("find")?.value ?? "" }),
  updated: keepTyping,
  gapMs: 500,
});

// Hands stay on the keyboard: the focus is in the row, or once the match is over, in the search.
function keepTyping() {
  const idle = document.activeElement === document.body && getSelection().type !== "Range";
  const hasKeyboard = !matchMedia("(pointer: coarse)").matches;
  if (idle && hasKeyboard) (byId("line") ?? byId("find"))?.focus({ preventScroll: true });
}

/** `scores.3` is a key within `scores`, and `losers[]` an item of a list. Blanks are left out. */
function bodyOf(form) {
  const body = {};
  for (const [name, value] of new FormData(form)) {
    if (!value.trim()) continue;
    const [field, key] = name.replace("[]", "").split(".");
    if (name.endsWith("[]")) (body[field] ??= []).push(value);
    else if (key) (body[field] ??= {})[key] = value;
    else body[field] = form.elements[name].type === "checkbox" ? true : value;
  }
  return body;
}

function submit(form) {
  const body = bodyOf(form);
  const settle = (receipt) => {
    if (receipt) {
      tellSaved(receipt);
      clear(form, body.line);
    }
    return refresh();
  };
  send(form.dataset.action, body, settle, form.dataset.scope);
}

// A quick typist has begun the next row before the last is acknowledged.
function clear(form, sentLine) {
  const { line } = form.elements;
  const typed = line?.value;
  form.reset();
  if (line) line.value = typed.startsWith(sentLine) ? typed.slice(sentLine.length) : typed;
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (event.target.id !== "search") return submit(event.target);
  await refresh();
  byId("found").querySelector("a")?.click();
});

document.addEventListener("input", ({ target }) => target.id === "find" && refresh());
document.addEventListener("click", ({ target }) => {
  if (target.id === "claim") send(target.dataset.action, undefined, refresh);
});
