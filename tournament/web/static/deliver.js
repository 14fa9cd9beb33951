// Sending a change so that it is made just once, however bad the network is.

import { ask, showOffline, sleep } from "./live.js";

const RESEND_MS = 700;

// A change that has been on the screen for less than this has not been taken in: the finger that is
// landing now, as in a double tap, was aimed at the page before it.
export const GLANCE_MS = 700;

/** Gives `ok`, and the `answer` or the problem. */
export async function deliver({ url, body, key }, authorization, patience) {
  const type = typeof body === "string" ? "application/json" : "application/octet-stream";
  const request = { method: "POST", headers: { authorization, "content-type": type, "idempotency-key": key }, body };
  // With no answer, the change may or may not have been stored. The key makes it safe to send again.
  for (let attempt = 1; ; attempt++) {
    try {
      const { ok, status, text } = await ask(url, request, patience);
      if (status <= 500) {
        showOffline(false);
        return { ok, answer: JSON.parse(text) };
      }
    } catch {
      showOffline(true);
    }
    await sleep(RESEND_MS * Math.min(attempt, 4));
  }
}

// crypto.randomUUID needs https, which a hall's network seldom has.
export function freshKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
