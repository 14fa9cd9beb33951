// The player's link that was last opened on this device, for each tournament.
// It is kept so that public pages can lead back to it without holding it.

const key = (slug = location.pathname.split("/")[2]) => `link:${slug.toLowerCase()}`;

/** On a page that has opened as a player's. */
export function keepLink() {
  const seat = document.querySelector("[data-entrant]");
  if (!seat) return;
  const { entrant } = seat.dataset;
  try {
    localStorage.setItem(key(), JSON.stringify({ entrant, hash: location.hash }));
  } catch (error) {
    // The browser stores nothing, and its Back button still leads here.
  }
}

export function keptLink(slug) {
  try {
    return JSON.parse(localStorage.getItem(key(slug)));
  } catch (error) {
    return null;
  }
}
