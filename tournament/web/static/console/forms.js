// A form that names a use case is sent to that use case's route. See templates/console/forms.html.

import { deliver, freshKey } from "../deliver.js";
import { showOffline } from "../live.js";
import { answered, confirmed, present, tell } from "./dialog.js";
import { PATIENCE_MS, focusOnward, go, refresh, untouch } from "./page.js";
import { receive } from "./papers.js";
import { authorization } from "./token.js";

/**
 * `scores.3` is a key within `scores`, `losers[]` an item of a list, and `pairs[a][]` an item of a
 * list within one. Blanks are left out.
 */
export function bodyOf(form, button) {
  const body = JSON.parse(form.dataset.sends || "{}");
  const inner = {};
  for (const element of form.elements) {
    const { name, type } = element;
    const isSwitch = type === "checkbox" && !element.hasAttribute("value");
    const unchosen = /checkbox|radio/.test(type) ? !element.checked && !isSwitch : type === "submit" && element !== button;
    const blank = !name || (!element.value.trim() && !("clears" in element.dataset && element.defaultValue));
    if (blank || unchosen || type === "file" || element.matches(":disabled")) continue;
    const value = isSwitch ? element.checked : element.value;
    const [, field, key, group, listed] = /^(\w+)(?:\.(.+)|(?:\[(\w+)\])?(\[\]))?$/.exec(name);
    if (key) body[field] = { ...body[field], [key]: value };
    else if (!listed) body[field] = value;
    else if (!group) body[field] = [...(body[field] || []), value];
    else if (inner[name]) inner[name].push(value);
    else body[field] = [...(body[field] || []), (inner[name] = [value])];
  }
  return body;
}

function withQuery(url, fields) {
  const pairs = Object.entries(fields).flatMap(([name, value]) => [].concat(value).map((each) => [name, each]));
  return `${url}&${new URLSearchParams(pairs)}`;
}

/** Gives `ok`, and the `answer` with its `html`, or else the problem. A `file` goes as the body. */
export async function post(url, fields, file) {
  const change = file ? { url: withQuery(url, fields), body: file } : { url, body: JSON.stringify(fields) };
  const { ok, answer } = await deliver({ ...change, key: freshKey() }, authorization, PATIENCE_MS);
  return ok ? { ok, ...answer } : { ok, problem: answer };
}

/** For a read, or a write whose answer is a file. Neither is sent again by itself. */
async function request({ url, method }, fields, title) {
  const headers = { authorization, "content-type": "application/json" };
  try {
    const response = await (method === "GET"
      ? fetch(withQuery(url, fields), { headers })
      : fetch(url, { method, headers, body: JSON.stringify(fields) }));
    if (!response.ok) return { ok: false, problem: await response.json() };
    if (!response.headers.has("content-disposition")) return { ok: true, ...(await response.json()) };
    await receive(title, response);
    return { ok: true, html: "" };
  } catch (error) {
    showOffline(true);
    return null;
  }
}

/** Shows the dry run and asks. If it comes out otherwise once they agree, it asks again. */
async function previewed(title, fields, send, isRoutine) {
  let agreed;
  for (;;) {
    const trial = await send({ ...fields, dry_run: true });
    if (!trial.ok) return trial;
    if (trial.html === agreed) {
      const { tried_at } = trial.answer;
      const result = await send(tried_at ? { expected_seq: tried_at, ...fields } : fields);
      if (result.ok || result.problem.code !== "changed-meanwhile") return result;
    } else if (isRoutine(trial) || (await confirmed(title, trial, agreed !== undefined))) {
      agreed = trial.html;
    } else {
      return null;
    }
  }
}

/** Null if they went back. */
async function carryOut(form, fields, title, file, isRoutine) {
  const { url, method, confirm } = form.dataset;
  if (confirm && !(await confirmed(title, confirm))) return null;
  if (method === "GET" || "givesFile" in form.dataset) return request(form.dataset, fields, title);
  const send = (given) => post(url, given, file);
  return "preview" in form.dataset ? previewed(title, fields, send, isRoutine) : send(fields);
}

/** A refusal that has questions is tried again with their answers. A routine dry run is not shown. */
export async function asking(form, fields, title, file, isRoutine = () => false) {
  for (;;) {
    const result = await carryOut(form, fields, title, file, isRoutine);
    const questions = result && !result.ok && (result.problem.fields || {}).questions;
    if (!questions) return result;
    for (const question of questions) {
      const answers = await answered(title, question);
      if (!answers) return null;
      for (const { field, value } of answers) fields[field] = Array.isArray(value) ? [...(fields[field] || []), ...value] : value;
    }
  }
}

let busy = false;

/** Listeners may change `detail` on `sending`, and learn from `sent` how it went. */
export async function submit(form, button) {
  if (busy) return;
  busy = true;
  document.body.classList.add("sending");
  tell("");
  const title = button.dataset.title || button.textContent.trim();
  const chooser = form.querySelector("[type=file]");
  const sending = { fields: bodyOf(form, button), file: chooser && (chooser.files[0] || new Blob([])) };
  try {
    form.dispatchEvent(new CustomEvent("sending", { bubbles: true, detail: sending }));
    const result = await asking(form, sending.fields, title, sending.file);
    form.dispatchEvent(new CustomEvent("sent", { bubbles: true, detail: result }));
    if (result) await (result.ok ? succeeded(form, result, title) : refused(result.problem));
    return result;
  } finally {
    busy = false;
    document.body.classList.remove("sending");
  }
}

function refused(problem) {
  tell(problem.detail, "refused");
  return refresh();
}

async function succeeded(form, result, title) {
  const { then, method } = form.dataset;
  if ("opens" in form.dataset) present(title, result);
  else tell(result, "saved");
  if (method === "GET") return;
  form.reset();
  untouch(form);
  const fromAnswer = (_, key) => encodeURIComponent(result.answer[key]);
  await (then ? go(then.replace(/%7B(\w+)%7D/g, fromAnswer)) : refresh());
  focusOnward();
}

// Safari before 15.4 does not say which button sent a form. Enter in a field clicks the first.
let pressed;
document.addEventListener("click", ({ target }) => (pressed = target.closest("button")), true);

document.addEventListener("submit", ({ target: form }) => {
  if (!form.dataset.useCase || "byHand" in form.dataset) return;
  const button = pressed && pressed.form === form ? pressed : form.querySelector("button");
  // What is typed into a form marked `data-saved-first` counts for the other forms of its panel.
  const first = (form.closest("section") || form).querySelector("[data-saved-first] form");
  if (!first || first === form || !isEdited(first)) return submit(form, button);
  submit(first, first.querySelector("button")).then((result) => result && result.ok && submit(form, button));
});

const isEdited = (form) => [...form.querySelectorAll("input")].some((box) => box.value !== box.defaultValue || box.checked !== box.defaultChecked);
