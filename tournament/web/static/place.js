// Keeps what is being read where it is on the screen, while things before it come and go.
// WebKit has no scroll anchoring of its own, and no browser has it for a strip that slides sideways.

// Nobody is reading what only just shows at an edge.
const SLIVER_PX = 40;

/** The innermost things with an id that are on the screen, each with where it is. */
function landmarks(root) {
  const inSight = [...root.querySelectorAll("[id]")]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => Math.min(box.bottom, innerHeight - box.top, box.right, innerWidth - box.left) > SLIVER_PX);
  return inSight.filter(({ element }, at) => !(inSight[at + 1] && element.contains(inSight[at + 1].element)));
}

/** How far they have moved along an `edge`. It asks two, as one may have been sorted to elsewhere. */
function drift(marks, edge) {
  const [least = 0] = marks
    .filter(({ element }) => element.getClientRects().length)
    .slice(0, 2)
    .map(({ element, box }) => element.getBoundingClientRect()[edge] - box[edge])
    .sort((one, other) => Math.abs(one) - Math.abs(other));
  return Math.abs(least) < 1 ? 0 : least;
}

/** Makes a `change` within `root`. Whoever has not scrolled sees what comes in at the start. */
export function keepingPlace(root, change) {
  const strip = [...root.querySelectorAll(".live-boards")].find(({ scrollLeft }) => scrollLeft);
  const [down, along] = [scrollY > 0 ? landmarks(root) : [], strip ? landmarks(strip) : []];
  change();
  // Even a scroll of nothing would stop a flick.
  const [dy, dx] = [drift(down, "top"), drift(along, "left")];
  if (dy) scrollBy(0, dy);
  if (dx) strip.scrollLeft += dx;
}
