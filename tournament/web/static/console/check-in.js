// Checking in a queue. Nothing waits for the last answer, so no tap or typed name is dropped.

import { fetchAgain, showOffline } from "../live.js";
import { tell } from "./dialog.js";
import { bodyOf, post } from "./forms.js";
import { refresh } from "./page.js";
import { authorization } from "./token.js";

const byId = (id) => document.getElementById(id);

function search(text) {
  const box = byId("arrivals");
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
}

async function send(url, fields, whom) {
  const result = await post(url, fields);
  tell(result.ok ? result : result.problem.detail, result.ok ? "saved" : "refused");
  const last = byId("last-in");
  if (result.ok && last) {
    last.hidden = fields.undo;
    last.querySelector("bdi").textContent = whom;
    last.onclick = () => send(url, { ...fields, undo: true }, "");
  }
  refresh();
}

const checkIn = (form) => send(form.dataset.url, bodyOf(form), form.parentElement.dataset.name);

/** It stays until it is dealt with, as the next name's good news would hide a word in passing. */
function miss(typed) {
  const missed = byId("missed");
  const again = Object.assign(document.createElement("button"), { type: "button", dir: "auto", textContent: typed });
  again.onclick = () => {
    again.remove();
    missed.hidden = !missed.querySelector("button");
    search(typed);
  };
  missed.append(again);
  missed.hidden = false;
}

/** The page is asked whom the name means, as the one on the screen may be a few letters behind. */
async function checkInByName(typed) {
  const page = await fetchAgain({ q: typed, page: 1 }, { authorization }).catch(() => showOffline(true));
  const meant = page && page.querySelector(".meant");
  if (meant) return meant.dataset.told ? tell(meant.dataset.told, "warned") : checkIn(meant.querySelector("form"));
  if (!byId("arrivals")) return;
  if (waiting > 1 || byId("arrivals").value) return miss(typed);
  search(typed);
  if (page) tell((page.querySelector("#finding") || byId("finding")).dataset.unclear, "warned");
}

let queue = Promise.resolve();
let waiting = 0;

document.addEventListener("submit", ({ target: form }) => {
  const box = byId("arrivals");
  if (!box) return;
  if (form.matches(".check-in")) {
    checkIn(form);
    if (box.value && form.closest(".person")) search("");
  } else if (form === box.form && box.value.trim() && byId("finding").dataset.unclear) {
    const typed = box.value;
    search("");
    waiting++;
    queue = queue.then(() => checkInByName(typed)).finally(() => waiting--);
  }
});

// A latecomer stays on the screen once added, and the next name is typed over theirs.
document.addEventListener("sent", ({ target: form, detail }) => {
  const box = byId("arrivals");
  if (!(box && detail && detail.ok && form.closest("#known, #newcomer"))) return;
  box.focus();
  box.select();
});

// The arrow keys go from the search box through the buttons that check one person in.
document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = step ? [...document.querySelectorAll("#arrivals, .person [id^=in-] button")] : [];
  const next = stops.includes(event.target) && stops[stops.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
