// Drawing lots, and picking names.

import { freshKey } from "../deliver.js";

// A random draw is the one that its preview showed, however often they go back and look again.
let lot = freshKey();

document.addEventListener("sending", ({ detail: { fields } }) => {
  if (fields.seeding === "random") fields.lot = lot;
});

document.addEventListener("sent", ({ target: form, detail: result }) => {
  if (result && result.ok && form.dataset.useCase.endsWith(".start")) lot = freshKey();
});

// A picked name leaves the list, so the search is made ready for the next.
document.addEventListener("click", ({ target, detail: clicks }) => {
  const search = target.closest("[data-pick]") && document.getElementById("find");
  if (!search || (clicks && !search.value)) return;
  search.value = "";
  search.focus({ preventScroll: true });
});
