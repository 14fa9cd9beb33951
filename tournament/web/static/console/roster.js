// Adding a list of players. The file and the choices made about it are kept here, and each choice
// sends them to be reviewed again. See templates/console/answers/rosters.review.html.

import { Idiomorph } from "../vendor/idiomorph.js";
import { tell } from "./dialog.js";
import { post } from "./forms.js";

const TYPING_MS = 400;
const OF_ROWS = /^(decide|mend|respell):/;

const byId = (id) => document.getElementById(id);

/** `choices` are by control. One named `INPUT:KEY` gives one item of that input. */
let list = null;
let asked = 0;
let typing;

function inputs() {
  const fields = {};
  for (const [control, value] of list.choices) {
    const [name] = control.split(":");
    if (value !== "") fields[name] = [...(fields[name] || []), value];
  }
  if (fields.decide) fields.decide = together(fields.decide);
  return fields;
}

/** `2=new` and `3=new` go as `2-3=new`, since an address holds only so much. */
function together(decisions) {
  const runs = {};
  for (const [row, word] of decisions.map((each) => each.split("=")).sort((a, b) => a[0] - b[0])) {
    const last = (runs[word] = runs[word] || []).slice(-1)[0];
    if (last && last[1] === row - 1) last[1]++;
    else runs[word].push([+row, +row]);
  }
  return Object.entries(runs).map(([word, each]) => `${each.map((run) => run.join("-"))}=${word}`);
}

async function review() {
  const ticket = ++asked;
  const result = await post(byId("rosters-review").dataset.url, inputs(), list.file);
  if (ticket !== asked || !byId("review")) return;
  if (!result.ok) return tell(result.problem.detail, "refused");
  const isFirst = !list.html;
  list.html = result.html;
  draw();
  if (isFirst) byId("roster").scrollIntoView();
}

function draw() {
  // What is unfolded stays so, and so does a cell that is being retyped.
  const beforeAttributeUpdated = (name, element, change) => !(name === "open" && change === "remove") && element.id !== "every-row";
  // Idiomorph would spare a focused button's words too, and leave them on the next question.
  const options = { morphStyle: "innerHTML", ignoreActiveValue: document.activeElement.matches("input"), callbacks: { beforeAttributeUpdated } };
  const { content } = Object.assign(document.createElement("template"), { innerHTML: list ? list.html : "" });
  // Thousands of rows are slow to patch, even unseen.
  if (!document.querySelector("#every-row:checked")) content.querySelectorAll(".plain").forEach((row) => row.remove());
  Idiomorph.morph(byId("review"), [...content.childNodes], options);
  byId("roster-name").textContent = list ? list.name : "";
}

function begin(file, name = "") {
  asked++;
  list = file && { file, name, html: "", page: location.pathname, choices: new Map() };
  if (!file || name) byId("roster-text").value = "";
  draw();
  if (!list) return;
  tell("");
  byId("roster").open = true;
  review();
}

/** Read at once, since a browser will not send a file that has been saved again since it was chosen. */
const take = async (file) => begin(new Blob([await new Response(file).arrayBuffer()]), file.name);

const forget = (which) => [...list.choices.keys()].filter(which).forEach((name) => list.choices.delete(name));

function choose(control) {
  if (control.name === "worksheet") forget(() => true);
  const columns = control.closest("#columns");
  if (columns || control.name === "encoding") forget((name) => OF_ROWS.test(name));
  for (const { name, type, value, checked, dataset } of columns ? columns.querySelectorAll("[name]") : [control]) {
    list.choices.set(name, type !== "checkbox" ? (dataset.prefix || "") + value : checked ? value : "");
  }
  review();
}

/** A decision is kept row by row, so that one row's can be taken back. */
function answer({ field, value }) {
  if (!Array.isArray(value)) list.choices.set(field, value);
  for (const item of Array.isArray(value) ? value : []) {
    const [key, word] = item.split("=");
    if (field !== "decide") list.choices.set(`${field}:${key}`, item);
    for (const run of field === "decide" ? key.split(",") : []) {
      const [first, last = first] = run.split("-").map(Number);
      for (let row = first; row <= last; row++) list.choices.set(`decide:${row}:${word}`, `${row}=${word}`);
    }
  }
  review();
}

document.addEventListener("change", ({ target }) => {
  if (target.id === "roster-file" && target.files[0]) take(target.files[0]).then(() => (target.value = ""));
  else if (target.id === "every-row") draw();
  else if (target.name && !target.form && target.closest("#review")) choose(target);
});

document.addEventListener("input", ({ target }) => {
  if (target.id !== "roster-text") return;
  clearTimeout(typing);
  asked++;
  byId("review").textContent = ""; // Its button would add the list as it was.
  typing = setTimeout(() => byId("review") && begin(target.value.trim() ? new Blob([target.value]) : null), TYPING_MS);
});

for (const kind of ["dragover", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!byId("roster") || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop") take(event.dataTransfer.files[0]);
  });
}

document.addEventListener("click", ({ target, detail }) => {
  if (target.matches("#review button[name]")) choose(target);
  // The second click of a double one may find the next question's button in this one's place.
  if (target.matches("#review [data-answer]") && detail < 2) answer(JSON.parse(target.dataset.answer));
  if (target.matches("#review [data-forgets]")) {
    forget((name) => name.startsWith(target.dataset.forgets));
    review();
  }
  if (target.id === "roster-drop") begin(null);
  if (target.id === "roster-next") byId("review").querySelector(".held").scrollIntoView({ block: "center" });
  if (target.matches("[data-takes-the-list]")) list.page = target.pathname;
});

document.addEventListener("sending", ({ target, detail }) => {
  if (target.id === "roster-confirm") Object.assign(detail, { fields: inputs(), file: list.file });
});

// A refusal may mean that somebody else has changed things, and so may a new section.
document.addEventListener("sent", ({ target, detail }) => {
  if (!detail || !target.closest("#review")) return;
  if (target.id !== "roster-confirm" || !detail.ok) return review();
  begin(null);
  byId("roster").open = false;
});

// A search, or a look at another tab, does not lose the list.
document.addEventListener("shown", () => {
  const empty = byId("review") && !byId("review").firstChild && !byId("roster-text").value;
  if (!empty || !list || !list.html || list.page !== location.pathname) return;
  byId("roster").open = true;
  draw();
  review();
});
