// Counts down from the seconds that the server gave. Only the server rules on a timeout.

const TICK_MS = 250;
const lang = document.documentElement.lang;
// The server's time, less this device's, whose own clock may be set anyhow.
let offset = 0;

/** To be called when the page has just been patched. */
export function wind() {
  offset = document.querySelector("main").dataset.now - performance.now() / 1000;
  tick();
}

function tick() {
  let expired = false;
  for (const dial of document.querySelectorAll(".dial")) {
    const running = dial.classList.contains("running");
    const elapsed = running ? performance.now() / 1000 + offset - dial.dataset.readAt : 0;
    const left = Math.max(Math.ceil(dial.dataset.seconds - elapsed), 0);
    const seconds = (left % 60).toLocaleString(lang, { minimumIntegerDigits: 2 });
    dial.textContent = `${Math.floor(left / 60).toLocaleString(lang)}:${seconds}`;
    if (running && left === 0) expired = true;
  }
  const claim = document.getElementById("claim");
  if (claim) claim.hidden = !expired;
  document.body.classList.toggle("time-up", expired);
}

setInterval(tick, TICK_MS);
