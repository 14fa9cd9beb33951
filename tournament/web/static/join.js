// Joining by the code on the wall: ask under a name, wait, and go on to one's own page.

import { deliver, freshKey } from "./deliver.js";
import { kept } from "./kept.js";
import { ask, main, patch, showOffline, thisPage } from "./live.js";
import { keptCard } from "./own-link.js";

const POLL_MS = 1500;
const byId = (id) => document.getElementById(id);
const bearer = (token) => `Bearer ${encodeURIComponent(token)}`;
const invitation = location.hash.slice(1);
// It outlasts the tab, since a scanner opens a new one each time. Once let in, it is a card.
const asked = kept("localStorage", "joining");
const request = {
  get: () => (asked.get() && asked.get().invitation === invitation ? asked.get().token : null),
  set: (token) => asked.set(token && { invitation, token }),
};
let timer;
let busy = false;

function tell(text) {
  byId("message").textContent = text;
  byId("message").className = text && "refused";
}

async function show() {
  clearTimeout(timer);
  const own = request.get();
  try {
    const { status, text } = await ask(thisPage({ lang: document.documentElement.lang }), { headers: { authorization: bearer(own || invitation) } });
    if (status >= 500) throw new Error(`The server answered ${status}.`);
    showOffline(false);
    if (own !== request.get()) return;
    if (status === 200) return draw(new DOMParser().parseFromString(text, "text/html").querySelector("main"), own);
    main.textContent = "";
    byId("closed").hidden = Boolean(own);
    if (!own) return;
    request.set(null);
    tell(byId("message").dataset.turnedAway);
    show();
  } catch (error) {
    showOffline(true);
    timer = setTimeout(show, POLL_MS);
  }
}

function draw(fresh, own) {
  patch(fresh);
  if (byId("asked")) timer = setTimeout(show, POLL_MS);
  if (byId("lobby") && keptCard()) offerToReturn(keptCard()).catch(() => {});
  if (!byId("let-in")) return;
  request.set(null);
  location.replace(`${byId("let-in").dataset.page}#${own || invitation}`);
}

/** A child who has closed the tab scans again, and need not ask again. */
async function offerToReturn({ token, slug }) {
  if (!byId("lobby").dataset.tournaments.split(" ").includes(slug)) return;
  const { ok, text } = await ask("/api/me", { headers: { authorization: bearer(token) } });
  if (!ok) return;
  const offer = byId("returning");
  offer.querySelector("bdi").textContent = JSON.parse(text).player;
  offer.querySelector("a").href = `/t/${encodeURIComponent(slug)}/play`;
  offer.hidden = false;
}

async function post(step, token, body, then) {
  if (busy) return;
  busy = true;
  tell("");
  const slug = encodeURIComponent(main.querySelector("[data-slug]").dataset.slug);
  const url = `/api/tournaments/${slug}/joining/${step}?lang=${document.documentElement.lang}&wording=page`;
  const { ok, answer } = await deliver({ url, body: JSON.stringify(body), key: freshKey() }, bearer(token));
  busy = false;
  if (ok) request.set(then(answer));
  else tell(answer.detail);
  show();
}

const askAs = (name) => post("ask", invitation, { name }, ({ token }) => token);

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("name").value.trim()) askAs(byId("name").value);
});

document.addEventListener("input", ({ target }) => {
  const typed = target.value.trim().toLowerCase();
  for (const each of byId("names").children) each.hidden = !each.textContent.toLowerCase().includes(typed);
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[hreflang]");
  if (link) link.hash = location.hash;
  else if (target.id === "not-me") post("leave", request.get(), {}, () => null);
  else if (target.dataset.name) askAs(target.dataset.name);
  else tell("");
});

addEventListener("hashchange", () => location.reload());
if (invitation) show();
else byId("closed").hidden = false;
