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
  return fields;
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
  const options = { morphStyle: "innerHTML", ignoreActiveValue: true, callbacks: { beforeAttributeUpdated } };
  const { content } = Object.assign(document.createElement("template"), { innerHTML: list ? list.html : "" });
  // Thousands of rows are slow to patch, even unseen.
  if (!document.querySelector("#every-row:checked")) content.querySelectorAll(".plain").forEach((row) => row.remove());
  Idiomorph.morph(byId("review"), [...content.childNodes], options);
  byId("roster-name").textContent = list ? list.name : "";
}

function begin(file, name = "") {
  asked++;
  list = file && { file, name, html: "", page: location.pathname, choices: new Map([["update", true]]) };
  if (!file || name) byId("roster-text").value = "";
  draw();
  if (!list) return;
  tell("");
  byId("roster").open = true;
  review();
}

/** Read at once, since a browser will not send a file that has been saved again since it was chosen. */
const take = async (file) => begin(new Blob([await new Response(file).arrayBuffer()]), file.name);

function choose(control) {
  const { choices } = list;
  const forget = (which) => [...choices.keys()].filter(which).forEach((name) => choices.delete(name));
  if (control.name === "worksheet") forget((name) => name !== "update");
  const together = control.closest("#columns");
  if (together || control.name === "encoding") forget((name) => OF_ROWS.test(name));
  for (const { name, type, value, checked, dataset } of together ? together.querySelectorAll("[name]") : [control]) {
    const ticked = name === "update" ? checked : checked ? value : "";
    choices.set(name, type === "checkbox" ? ticked : (dataset.prefix || "") + value);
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

document.addEventListener("click", ({ target }) => {
  if (target.matches("#review button[name]")) choose(target);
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
