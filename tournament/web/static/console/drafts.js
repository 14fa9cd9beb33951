// Settings that depend on one another. What is typed in a `data-draft` field goes into the page's
// address, so that the server can fill in the other fields and say what it all comes to.

import { thisPage } from "../live.js";
import { go } from "./page.js";

const isDraft = (element) => "draft" in element.dataset;

/** Several fields of one name are a list. */
function valueOf({ form, name }) {
  const fields = [...form.elements].filter((each) => each.name === name && (each.type !== "radio" || each.checked));
  return fields.map(({ value }) => value).join(",");
}

document.addEventListener("input", ({ target }) => {
  if (isDraft(target)) go(thisPage({ [target.name]: valueOf(target) }), { replace: true, keep: true });
});

// A field that only shows what follows from the others is not sent, or it would stop following them.
document.addEventListener("sending", ({ target: form, detail: { fields } }) => {
  const typed = new URLSearchParams(location.search);
  for (const field of [...form.elements].filter(isDraft)) {
    const chosen = field.dataset.draft !== "only" && (typed.has(field.name) || field.type === "radio");
    if (chosen && !field.disabled) fields[field.name] = valueOf(field);
    else delete fields[field.name];
  }
});
