// The oldest browsers that the pages work on, and what MDN's tables say they lack.

import { createRequire } from "node:module";

export const tables = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = { safari_ios: 13.0, chrome: 80 };
export const BROWSERSLIST = [`ios_saf ${FLOOR.safari_ios.toFixed(1)}`, `chrome ${FLOOR.chrome}`];

/** `feature` is an entry of the tables. */
export function isTooNew(feature) {
  return Object.entries(FLOOR).some(([browser, oldest]) => {
    const versions = [feature.__compat.support[browser] ?? []].flat();
    const plain = versions.filter((each) => !each.flags && !each.prefix && !each.alternative_name);
    return !plain.some((each) => parseFloat(`${each.version_added}`.replace("≤", "")) <= oldest);
  });
}

/** The entries under one, as pairs of name and entry. */
export const within = (feature) => Object.entries(feature).filter(([, each]) => each.__compat);
