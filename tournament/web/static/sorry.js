// What is missing may come back, as when a cancelled tournament is reopened.

import { ask } from "./live.js";

const LOOK_AGAIN_MS = 5000;

async function lookAgain() {
  if (document.hidden) return;
  const answer = await ask(location.href).catch(() => ({ ok: false }));
  if (answer.ok) location.reload();
}

setInterval(lookAgain, LOOK_AGAIN_MS);
document.addEventListener("visibilitychange", lookAgain);
