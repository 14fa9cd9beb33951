// Keeps a page current: the server sends what has changed, and this patches it in.

import { keepingPlace } from "./place.js";
import { Idiomorph } from "./vendor/idiomorph.js";

// Idiomorph prefers this where it exists, and Chromium's tab crashes when it moves a <datalist>.
delete Element.prototype.moveBefore;

const RETRY_MS = 2000;
const PATIENCE_MS = 8000;
// The server says something every 15 seconds, and a stream can die without a sound.
const SILENCE_MS = 35000;

// Sent along, as another tab may have changed the language that is remembered.
const { lang } = document.documentElement;
export const main = document.querySelector("main");
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
export const shownSeq = () => Number(main.dataset.seq);

/** This page's address, with some of its query changed. */
export function thisPage(changes) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  return `?${new URLSearchParams({ ...query, ...changes })}`;
}

export function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
}

/** Like fetch, but gives up on a silent network, and reads the whole answer. */
export async function ask(url, options = {}, patience = PATIENCE_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    return { ok: response.ok, status: response.status, etag: response.headers.get("etag"), text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

// What is typed, ticked or opened is the reader's, whatever the server's copy says.
const READERS_OWN = ["open", "value", "checked", "selected"];

/** Makes the page look like `fresh`, a <main>, keeping focus, scrolling and half-typed fields. */
export function patch(fresh, isReaders = (element) => element.type !== "hidden") {
  const beforeAttributeUpdated = (name, element) => !READERS_OWN.includes(name) || !isReaders(element);
  // What a script has put in an element with an id and `data-kept` stays.
  const beforeNodeMorphed = (node) => !(node.dataset && "kept" in node.dataset);
  keepingPlace(main, () => Idiomorph.morph(main, fresh, { callbacks: { beforeAttributeUpdated, beforeNodeMorphed } }));
}

/** Fetches this page again, and gives its <main>. */
export async function fetchAgain(query, headers) {
  const { status, text } = await ask(thisPage({ ...query, lang }), { headers });
  if (status === 401 && !headers) location.reload(); // See reloadIfShutOut.
  if (status >= 500) throw new Error(`The server answered ${status}.`);
  const page = new DOMParser().parseFromString(text, "text/html");
  document.title = page.title;
  return page.querySelector("main");
}

/** A private service's refusal says why, and tries any other link that this device has. */
async function reloadIfShutOut() {
  const { status } = await ask(location.href, { method: "HEAD" }).catch(() => ({}));
  if (status === 401) location.reload();
}

/**
 * Holds a stream open at `address()`, with a handler for each kind of event.
 * Gives a function that opens it anew.
 */
function listen(address, handlers, broken) {
  let stream, timer;
  const retryIn = (ms, first) => {
    clearTimeout(timer);
    timer = setTimeout(() => (first && first(), connect()), ms);
  };
  function connect() {
    clearTimeout(timer);
    if (stream) stream.close();
    // A browser allows six connections to a server, so a hidden tab gives its own back.
    if (document.hidden) return;
    stream = new EventSource(address());
    retryIn(SILENCE_MS, broken);
    for (const [kind, handle] of Object.entries(handlers)) {
      stream.addEventListener(kind, ({ data }) => {
        retryIn(SILENCE_MS, broken);
        handle(JSON.parse(data));
      });
    }
    stream.onerror = () => {
      // The browser closes a stream itself only if it was refused.
      if (stream.readyState === EventSource.CLOSED) reloadIfShutOut();
      stream.close();
      retryIn(RETRY_MS);
      broken();
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
  return connect;
}

/**
 * Follows this page's screen, and hands each new <main> to `draw`.
 * Gives a function to call when the page's address has changed.
 */
export function watch({ query = () => ({}), draw = patch } = {}) {
  let parts = new Map();

  function onShow({ seq, now, html }) {
    const fresh = main.cloneNode(false);
    Object.assign(fresh.dataset, { seq, now });
    fresh.innerHTML = html;
    const known = parts;
    parts = new Map();
    for (const part of fresh.querySelectorAll("[data-part]")) {
      const name = part.getAttribute("data-part");
      const whole = "same" in part.dataset ? known.get(name) : part;
      parts.set(name, whole);
      part.replaceWith(whole.cloneNode(true));
    }
    showOffline(false);
    draw(fresh);
  }

  const handlers = { show: onShow, beat: () => showOffline(false), gone: () => location.reload() };
  return listen(() => thisPage({ ...query(), lang, live: 1 }), handlers, () => showOffline(true));
}
