// On a private service's refusal: trades a token for the cookie, and opens the page again.
// It is put into that page whole, and so can import nothing.

const RETRY_MS = 3000;

function show(id) {
  for (const notice of document.querySelectorAll(".notice")) notice.hidden = notice.id !== id;
}

/** Whether this token, or else the cookie, is let in. A good token leaves the cookie. */
async function knock(token) {
  const headers = token ? { authorization: `Bearer ${encodeURIComponent(token)}` } : {};
  const { ok, status } = await fetch("/door", { headers, cache: "no-store" });
  if (status >= 500) throw new Error(`The server answered ${status}.`);
  return ok;
}

/** The players' links that own-link.js has kept on this device. */
function keptLinks() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("link:"));
    return keys.map((key) => ({ key, token: JSON.parse(localStorage.getItem(key)).hash.slice(1) }));
  } catch (error) {
    return [];
  }
}

async function knockWithKeptLinks() {
  for (const { key, token } of keptLinks()) {
    if (await knock(token)) return true;
    // Each try of a dead link would count against this address.
    localStorage.removeItem(key);
  }
  return false;
}

async function enter() {
  const scanned = location.hash.slice(1);
  if (scanned) show("opening");
  try {
    const hasToken = (scanned && (await knock(scanned))) || (await knockWithKeptLinks());
    // Without the cookie, a reload would only come back here, for ever.
    if (await knock()) location.reload();
    else show(hasToken ? "no-cookies" : scanned ? "dead-link" : "shut");
  } catch (error) {
    show("unreachable");
    setTimeout(enter, RETRY_MS);
  }
}

addEventListener("hashchange", enter);
for (const link of document.querySelectorAll("a[hreflang]")) {
  link.addEventListener("click", () => (link.hash = location.hash));
}
enter();
