// Follows a tournament's events, and refreshes a page no faster than a busy hall can bear.

import { morph, parse } from "./morph.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 8000;
// A renamed player makes no event, and a stream can die without a sound.
const HEARTBEAT_MS = 30000;

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** This page's address, with some of its query changed. */
export function thisPage(changes) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  return `?${new URLSearchParams({ ...query, ...changes })}`;
}

export function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

/** Like fetch, but gives up on a silent network, and reads the whole answer. */
export async function ask(url, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

/** Gives a function that asks for `refresh`. Refreshes never overlap, and retry until they work. */
export function throttled(refresh, gapMs) {
  let due = false;
  let running = false;
  const wake = async () => {
    due = true;
    if (running) return;
    running = true;
    while (due) {
      due = false;
      const failed = await refresh().then(() => false, () => true);
      showOffline(failed);
      due ||= failed;
      await sleep(failed ? RETRY_MS : gapMs);
    }
    running = false;
  };
  setInterval(() => document.hidden || wake(), HEARTBEAT_MS);
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  return wake;
}

/** Calls `hear` with each event after `seq`, and with none when the stream breaks. */
export function listen(slug, seq, hear) {
  let stream;
  const connect = () => {
    stream?.close();
    // A browser allows six connections to a server, so a hidden tab gives its own back.
    if (document.hidden) return;
    stream = new EventSource(`/api/tournaments/${encodeURIComponent(slug)}/live?after=${seq}`);
    stream.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      seq = event.seq;
      hear(event);
    };
    stream.onerror = () => {
      stream.close();
      setTimeout(connect, RETRY_MS);
      hear();
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}

/** Keeps a public page current, and gives a function that refreshes it at once. */
export function spectate({ concerns = () => true, updated = () => {}, gapMs = 1000 } = {}) {
  const main = document.querySelector("main");
  let heard = Number(main.dataset.seq);
  let wanted = heard;

  async function refresh() {
    const page = location.search;
    const { ok, status, text } = await ask(thisPage({ seq: wanted }));
    if (status >= 500) throw new Error(`The server answered ${status}.`);
    if (!ok || page !== location.search) return;
    morph(main, parse(text).querySelector("main"));
    updated();
    if (heard > main.dataset.seq) catchUp();
  }

  const wake = throttled(refresh, gapMs);

  // Asking for an event heard a moment ago, not the latest, lets spectators share a rendering.
  function catchUp() {
    if (wanted <= main.dataset.seq) wanted = heard;
    wake();
  }

  listen(main.dataset.slug, heard, (event) => {
    if (event && !concerns(event)) return;
    heard = event?.seq ?? heard;
    catchUp();
  });
  return () => refresh().catch(wake);
}
