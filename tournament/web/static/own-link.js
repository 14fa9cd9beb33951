// The player's link that was last opened on this device, for each tournament.
// It is kept so that public pages can lead back to it without holding it.

const key = (slug = location.pathname.split("/")[2]) => `link:${slug.toLowerCase()}`;

/** On a page that has opened as a player's. */
export function keepLink() {
  const seat = document.querySelector("[data-entrant]");
  if (!seat) return;
  const { entrant } = seat.dataset;
  try {
    localStorage.setItem(key(), JSON.stringify({ entrant, hash: location.hash, opened: Date.now() }));
  } catch (error) {
    // The browser stores nothing, and its Back button still leads here.
  }
}

/** The last that was opened in any of these tournaments, with its `slug`. */
export function keptLink(slugs) {
  try {
    const kept = slugs.map((slug) => ({ ...JSON.parse(localStorage.getItem(key(slug))), slug }));
    return kept.filter((link) => link.hash).sort((one, other) => other.opened - one.opened)[0];
  } catch (error) {
    return null;
  }
}
