// Turns the slides. The arrow keys turn them by hand, and the space bar holds one.
// A slide is fetched when its turn comes, and after that only its boards change, or an arena's seats.

import { fetchAgain, main, patch, showOffline, thisPage, watch } from "./live.js";

const SLIDE_MS = 12000;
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
const follow = watch({ query: pinned, draw: moveBoards });

fit();
addEventListener("resize", () => fit());
document.addEventListener("keydown", ({ key }) => {
  const onward = document.dir === "rtl" ? -1 : 1;
  const by = { ArrowRight: onward, ArrowLeft: -onward, PageDown: 1, PageUp: -1 }[key];
  if (by) turn(by);
  if (key === " ") document.body.classList.toggle("held");
});
