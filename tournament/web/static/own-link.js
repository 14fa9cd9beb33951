// The one player's link that this device holds. A tablet passes from child to child, so the link
// leaves the address bar and the history, and a newer one takes its place wholly.

const KEY = "card";
const OF_A_CARD = { localStorage: ["card", "read"], sessionStorage: ["row", "sending"] };

/** With its `token`, its `slug` and, once it has opened, its `entrant`. */
export function keptCard() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch (error) {
    return null;
  }
}

function forget() {
  for (const [storage, keys] of Object.entries(OF_A_CARD)) keys.forEach((key) => window[storage].removeItem(key));
}

/** On a player's page: the token that was just scanned, or else the one that is kept for it. */
export function takeToken() {
  const [scanned, slug] = [location.hash.slice(1), decodeURIComponent(location.pathname.split("/")[2]).toLowerCase()];
  try {
    // Up to release 0.2, each tournament had one.
    Object.keys(localStorage).filter((key) => key.startsWith("link:")).forEach((key) => localStorage.removeItem(key));
    if (scanned && scanned !== (keptCard() || {}).token) {
      forget();
      localStorage.setItem(KEY, JSON.stringify({ token: scanned, slug }));
    }
    history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    return scanned; // The browser stores nothing, so the address keeps it.
  }
  const token = (keptCard() || {}).token || "";
  // Another tab may have scanned a card or signed out, even while this page slept in the history.
  const check = () => token !== ((keptCard() || {}).token || "") && location.reload();
  for (const kind of ["storage", "pageshow"]) addEventListener(kind, check);
  return token;
}

/** On a page that has opened as a player's, so that public pages can lead back to it. */
export function noteEntrant() {
  const [seat, card] = [document.querySelector("[data-entrant]"), keptCard()];
  if (seat && card && !card.entrant) localStorage.setItem(KEY, JSON.stringify({ ...card, entrant: seat.dataset.entrant }));
}

export async function signOut() {
  document.body.hidden = true;
  try {
    forget();
  } finally {
    await fetch("/door", { method: "DELETE" }).catch(() => {});
    history.replaceState(null, "", location.pathname + location.search);
    location.reload();
  }
}
