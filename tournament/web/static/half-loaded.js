// A browser never asks twice for a script or a stylesheet, so a page that lost one loads again.
// Each page carries this itself, as it could be lost too.

(() => {
  const RETRY_MS = 3000;
  let lost = false;

  function reloadWhenReachable() {
    const again = () => setTimeout(reloadWhenReachable, RETRY_MS);
    fetch("/healthz", { cache: "no-store" }).then(({ ok }) => (ok ? location.reload() : again()), again);
  }

  function onError({ target }) {
    if (target instanceof HTMLScriptElement || target.rel === "stylesheet") lost = true;
  }

  addEventListener("error", onError, true);
  addEventListener("load", () => {
    if (!lost) return;
    document.getElementById("offline").hidden = false;
    document.body.classList.add("offline");
    setTimeout(reloadWhenReachable, RETRY_MS);
  });
})();
