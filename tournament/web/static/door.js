// On a private service's refusal: trades a token for the cookie, and opens the page again.
// It is put into that page whole, and so can import nothing.

const RETRY_MS = 3000;
// A card may be good again in a moment, once a second computer has restored its backup. Each try
// counts against this address, so they are few.
const CARD_RETRY_MS = 12000;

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

/** The player's link that own-link.js has kept on this device. */
async function knockWithKeptCard() {
  try {
    const card = JSON.parse(localStorage.getItem("card"));
    if (!card || (await knock(card.token))) return Boolean(card);
    setTimeout(enter, CARD_RETRY_MS);
  } catch (error) {
    if (error.name !== "SecurityError") throw error;
  }
  return false;
}

/** A newly scanned card ends the last one, even if it does not open itself. */
async function dropKeptCard() {
  try {
    localStorage.removeItem("card");
  } catch (error) {
    // Then none was kept.
  }
  await fetch("/door", { method: "DELETE" });
}

async function enter() {
  const scanned = location.hash.slice(1);
  if (scanned) show("opening");
  try {
    const isCard = scanned && location.pathname.endsWith("/play");
    const opens = scanned && (await knock(scanned));
    if (isCard && !opens) await dropKeptCard();
    const hasToken = opens || (!document.getElementById("own-event") && (await knockWithKeptCard()));
    // Without the cookie, or with a card for something else, a reload would only come back here.
    const { status } = await fetch(location.href, { method: "HEAD", cache: "no-store" });
    const own = document.getElementById("own-event");
    if (![401, 403, 429].includes(status)) location.reload();
    else if (status === 403 && own && location.pathname === "/" && !scanned) location.replace(own.href);
    else if (status === 403 && !own) location.reload(); // The refusal of that card says more.
    else show(hasToken && status === 401 ? "no-cookies" : scanned && !opens ? "dead-link" : "shut");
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
