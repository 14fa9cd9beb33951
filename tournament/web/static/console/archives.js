// Archives that are dropped or chosen. Each is a request of its own, so one bad file stops no other.

import { present, tell } from "./dialog.js";
import { asking, bodyOf } from "./forms.js";
import { go, refresh } from "./page.js";

const chooser = () => document.getElementById("archive-files");
const isNew = ({ answer }) => [answer, ...answer.tournaments].every(({ outcome }) => outcome === "new");

function section(name, result, leftOut) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const told = make("section", { className: "brought" });
  if (result && result.ok) told.innerHTML = result.html;
  else told.append(make("b", { textContent: name, dir: "auto" }), make("p", { textContent: result ? result.problem.detail : leftOut, className: "warning" }));
  return told.outerHTML;
}

/** Those that did not come in are first. */
function summary(files, results, leftOut) {
  const told = (ok) => results.map((result, at) => (Boolean(result && result.ok) === ok ? section(files[at].name, result, leftOut) : ""));
  return [...told(false), ...told(true)].join("");
}

async function bringIn(files) {
  const { form, dataset: { title, leftOut } } = chooser();
  if (document.body.classList.contains("sending") || !files.length) return;
  document.body.classList.add("sending");
  const results = [];
  try {
    for (const file of files) {
      tell(file.name, "saved");
      // Of many, only those that change something are shown first.
      results.push(await asking(form, bodyOf(form), `${title}: \u2068${file.name}\u2069`, file, (trial) => files.length > 1 && isNew(trial)));
    }
  } finally {
    tell("");
    form.reset();
    document.body.classList.remove("sending");
  }
  const [only] = results;
  if (files.length === 1 && !only) return;
  if (files.length === 1 && !only.ok) return tell(only.problem.detail, "refused");
  if (files.length === 1) tell(only, "saved");
  else present(title, { html: summary(files, results, leftOut) });
  const { then } = form.dataset;
  await (then && files.length === 1 ? go(then.replace("%7Btournament%7D", encodeURIComponent(only.answer.tournament))) : refresh());
}

document.addEventListener("change", ({ target }) => target === chooser() && bringIn([...target.files]));

for (const kind of ["dragover", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!chooser() || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop") bringIn([...event.dataTransfer.files]);
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "every-heat") return;
  for (const box of target.form.querySelectorAll("[name='heats[]']")) box.checked === target.checked || box.click();
});
