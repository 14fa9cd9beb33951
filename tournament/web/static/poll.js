// For a page that belongs to no one tournament, and so has no stream.

import { fetchAgain, patch, showOffline } from "./live.js";

const POLL_MS = 15000;

async function poll() {
  if (document.hidden) return;
  try {
    patch(await fetchAgain());
    showOffline(false);
  } catch (error) {
    showOffline(true);
  }
}

setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
