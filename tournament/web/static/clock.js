// Counts down from the seconds that the server gave. Only the server rules on a timeout.

const TICK_MS = 250;
const lang = document.documentElement.lang;
let woundAt = 0;

/** To be called when the dials have just been given their seconds. */
export function wind() {
  woundAt = performance.now();
  tick();
}

function tick() {
  let expired = false;
  for (const dial of document.querySelectorAll(".dial")) {
    const running = dial.classList.contains("running");
    const elapsed = running ? (performance.now() - woundAt) / 1000 : 0;
    const left = Math.max(Math.ceil(dial.dataset.seconds - elapsed), 0);
    const seconds = (left % 60).toLocaleString(lang, { minimumIntegerDigits: 2 });
    dial.textContent = `${Math.floor(left / 60).toLocaleString(lang)}:${seconds}`;
    expired ||= running && left === 0;
  }
  document.getElementById("claim")?.toggleAttribute("hidden", !expired);
}

setInterval(tick, TICK_MS);
