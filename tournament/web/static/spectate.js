// The public pages: the search as one types, and a player's way back to their match.

import { fetchAgain, main, patch, showOffline, shownSeq, thisPage, watch } from "./live.js";
import { keptCard } from "./own-link.js";

const TYPING_MS = 250;
const follow = watch();
let typing;

async function search(find) {
  const address = thisPage({ find, page: 1 });
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("a[hreflang]")) {
    link.search = thisPage({ lang: link.hreflang });
  }
  follow();
  // The stream would bring it too, but only on the server's next tick.
  const fresh = await fetchAgain().catch(() => showOffline(true));
  if (fresh && location.search === address && fresh.dataset.seq >= shownSeq()) patch(fresh);
}

document.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(() => search(target.value), TYPING_MS);
});

const festival = main.querySelector("[data-sections]");
const slugs = festival ? festival.dataset.sections.split(" ") : [main.dataset.slug];
const own = keptCard();
const whose = main.querySelector("[data-entrant]");
if (own && own.entrant && slugs.includes(own.slug) && (!whose || whose.dataset.entrant === own.entrant)) {
  const button = document.getElementById("my-match");
  const phone = `/t/${own.slug}/play?lang=${document.documentElement.lang}`;
  button.hidden = false;
  button.addEventListener("click", () => location.assign(phone));
}
