// Which page is showing, and keeping it current. Each showing is announced as `shown` on the document.

import { wind } from "../clock.js";
import { ask, main, patch, showOffline, thisPage } from "../live.js";
import { confirmed, tell } from "./dialog.js";
import { authorization, signOut, tryNewerToken } from "./token.js";

export const PATIENCE_MS = 60000;
const POLL_MS = 2000;
const OURS = /^\/(console|desk)(\/|$)/;

const { lang } = document.documentElement;

// A field follows the server's copy until the reader touches it.
const touched = new WeakSet();
const isReaders = (element) =>
  element.tagName === "DETAILS" || touched.has(element) || touched.has(element.closest("select"));

export const touch = (form) => [...form.elements].forEach((element) => touched.add(element));
export const untouch = (form) => [...form.elements].forEach((element) => touched.delete(element));

let shownAddress;
let shownEtag;
let asked = 0;
let answered = 0;
let timer;

/** Shows another of the console's pages. With `keep`, it is patched in, as for a search. */
export function go(address, { replace = false, keep = false } = {}) {
  const { pathname, search } = new URL(address, location.href);
  history[replace ? "replaceState" : "pushState"](null, "", pathname + search + location.hash);
  if (keep) shownAddress = location.href;
  return refresh();
}

/** Fetches the page again, and says if it could. With `ifChanged`, the server may say it has not. */
export async function refresh({ ifChanged = false } = {}) {
  if (!authorization) return draw(signedOut(), location.href);
  const ticket = ++asked;
  const address = location.href;
  // Pages are never stored, so the browser does not send this itself.
  const condition = ifChanged && address === shownAddress && shownEtag ? { "if-none-match": shownEtag } : {};
  clearTimeout(timer);
  let again = true;
  try {
    const { status, etag, text } = await ask(thisPage({ lang }), { headers: { authorization, ...condition } }, PATIENCE_MS);
    if (status >= 500 && shownAddress === address) throw new Error(`The server answered ${status}.`);
    showOffline(false);
    again = status !== 401; // Each try with a dead link would count against this address.
    if (!again) tryNewerToken();
    if (ticket > answered && status !== 304 && address === location.href) draw(again ? parsed(text) : signedOut(), address, etag);
    answered = Math.max(answered, ticket);
    return true;
  } catch (error) {
    showOffline(true);
    return false;
  } finally {
    if (again && ticket === asked) timer = setTimeout(poll, POLL_MS);
  }
}

const poll = () => document.hidden || refresh({ ifChanged: true });

function parsed(text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  document.title = page.title;
  return page.querySelector("main");
}

function signedOut() {
  const fresh = document.createElement("main");
  fresh.append(document.getElementById("signed-out").content.cloneNode(true));
  fresh.querySelector("#dead-link").hidden = !authorization;
  return fresh;
}

function draw(fresh, address, etag) {
  const arrived = address !== shownAddress;
  if (arrived) main.textContent = "";
  patch(fresh, isReaders);
  if (arrived && shownAddress) scrollTo(0, 0);
  const first = arrived && (main.querySelector("[autofocus]") || main.querySelector("[aria-current=page]"));
  if (first && shownAddress) first.focus({ preventScroll: true });
  shownAddress = address;
  shownEtag = etag;
  wind();
  document.dispatchEvent(new CustomEvent("shown", { detail: { arrived } }));
}

document.addEventListener("click", async (event) => {
  const { target } = event;
  if (target.id === "sign-out" && (await confirmed(target.textContent, target.dataset.confirm))) signOut();
  const link = target.closest("a[href]");
  if (!link) return;
  if (link.hreflang) {
    link.href = thisPage({ lang: link.hreflang }) + location.hash;
  } else if (OURS.test(link.pathname) && link.host === location.host && !(link.target || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    tell("");
    await go(link.href, { keep: "keep" in link.dataset });
    const part = document.getElementById(link.dataset.lands); // A hash would be taken for a token.
    if (part) part.querySelector("input, button").focus();
  }
});

// A fold that the reader opens must not drop below the screen.
document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) setTimeout(() => summary.parentElement.open && summary.parentElement.scrollIntoView({ block: "nearest" }));
});

/** For when the button that was pressed has gone. */
export function focusOnward() {
  const next = main.querySelector("#main-action .primary, [autofocus], .next a.primary");
  const lost = document.activeElement === document.body;
  if (next && lost && !(next.tagName === "INPUT" && matchMedia("(pointer: coarse)").matches)) next.focus();
}

// A form that names no use case narrows the page, as it is filled in.
function narrow(form, options) {
  const fields = [...form.elements].filter(({ name }) => name).map(({ name }) => [name, ""]);
  const query = new URLSearchParams(thisPage({ page: "", ...Object.fromEntries([...fields, ...new FormData(form)]) }));
  return go(`?${new URLSearchParams([...query].filter(([, value]) => value))}`, options);
}

document.addEventListener("input", ({ target }) => {
  touched.add(target);
  if (target.type === "radio") document.getElementsByName(target.name).forEach((each) => each.form === target.form && touched.add(each));
  if (target.form && target.form.matches("[data-narrows]")) narrow(target.form, { replace: true, keep: true });
});

document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("visibilitychange", () => authorization && poll());
addEventListener("popstate", () => (tell(""), refresh()));
