// Turns the slides. The arrow keys turn them by hand, and the space bar holds one.

import { thisPage, watch } from "./live.js";

const SLIDE_MS = 12000;
const refresh = watch();
let timer = setTimeout(advance, SLIDE_MS);

function advance() {
  turn(document.body.classList.contains("held") ? 0 : 1);
}

function turn(by) {
  const { page, pages } = document.querySelector(".slide").dataset;
  const count = Number(pages) || 1;
  history.replaceState(null, "", thisPage({ page: ((page - 1 + by + count) % count) + 1 }));
  refresh();
  clearTimeout(timer);
  timer = setTimeout(advance, SLIDE_MS);
}

document.addEventListener("keydown", ({ key }) => {
  const onward = document.dir === "rtl" ? -1 : 1;
  const by = { ArrowRight: onward, ArrowLeft: -onward, PageDown: 1, PageUp: -1 }[key];
  if (by) turn(by);
  if (key === " ") document.body.classList.toggle("held");
});
