// Turns the slides. The arrow keys turn them by hand, and the space bar holds one.
// A slide is fetched when its turn comes, and after that only its boards change, or an arena's seats.

import { ask, fetchAgain, main, patch, showOffline, thisPage, watch } from "./live.js";

const SLIDE_MS = 12000;
const INVITATION_MS = 3000;
const SHRINK = 0.96;
const SMALLEST = 0.3;

const slideOf = (page) => page.querySelector(".slide");
const boardsOf = (page) => [...page.querySelectorAll("[data-board]")];

let { page, pages, pairing, names, ofNames } = slideOf(main).dataset;
// After a pairing, every slide of the list by name comes before any other. They are the first.
let owed = 0;
let turns = 0;
let timer = setTimeout(advance, SLIDE_MS);

/** Makes the type smaller until all of the slide is on the screen. */
function fit(scale = 1) {
  document.body.classList.toggle("gathering", Boolean(main.querySelector(".entrants-slide")));
  const slide = slideOf(main);
  main.style.setProperty("--fit", scale);
  const spills = slide.scrollHeight > slide.clientHeight || slide.scrollWidth > slide.clientWidth;
  if (spills && scale > SMALLEST) fit(scale * SHRINK);
}

function moveBoards(fresh) {
  for (const board of fresh.querySelectorAll("[data-board], [data-live]")) {
    const shown = document.getElementById(board.id);
    if (shown && !shown.isEqualNode(board)) shown.replaceWith(board);
  }
  fit(document.getElementById("arena") ? 1 : Number(main.style.getPropertyValue("--fit")));
}

function advance() {
  if (document.body.classList.contains("held")) timer = setTimeout(advance, SLIDE_MS);
  else if (owed > 0) turn((ofNames % names) + 1 - page);
  else turn(1);
}

async function turn(by) {
  clearTimeout(timer);
  const count = Number(pages) || 1;
  page = ((page - 1 + by + count) % count) + 1;
  const mine = ++turns;
  const fresh = await fetchAgain({ page }).catch(() => showOffline(true));
  if (mine !== turns) return;
  timer = setTimeout(advance, SLIDE_MS);
  if (!fresh || !slideOf(fresh)) return;
  const slide = slideOf(fresh).dataset;
  const wasListing = slideOf(main).dataset.ofNames;
  const justPaired = slide.pairing !== pairing;
  ({ page, pages, pairing, names, ofNames } = slide);
  // A list that is showing goes on from where it is, and then round, so the last names are reached.
  if (justPaired) owed = Number(names);
  if (owed > 0 && justPaired && page !== "1" && !(wasListing && ofNames)) return turn(1 - page);
  owed = ofNames ? owed - 1 : 0;
  history.replaceState(null, "", thisPage({ page }));
  patch(fresh);
  fit();
  follow();
}

const pinned = () => ({
  section: slideOf(main).dataset.section,
  boards: boardsOf(main).map((board) => board.dataset.board).join(),
});
// The ladder belongs to no tournament, and so has no stream.
const follow = main.dataset.slug ? watch({ query: pinned, draw: moveBoards }) : () => showOffline(false);

// Joining is opened and closed with no event, so no stream tells of it.
let invited = "";
async function showInvitation() {
  const { ok, text } = await ask(`/t/${encodeURIComponent(main.dataset.slug)}/invitation?lang=${document.documentElement.lang}`).catch(() => ({}));
  if (ok && text.trim() !== invited) {
    document.getElementById("invitation").innerHTML = invited = text.trim();
    fit();
  }
  setTimeout(showInvitation, INVITATION_MS);
}

if (document.getElementById("invitation")) showInvitation();
fit();
addEventListener("resize", () => fit());
document.addEventListener("keydown", ({ key }) => {
  const onward = document.dir === "rtl" ? -1 : 1;
  const by = { ArrowRight: onward, ArrowLeft: -onward, PageDown: 1, PageUp: -1 }[key];
  if (by) turn(by);
  if (key === " ") document.body.classList.toggle("held");
});
