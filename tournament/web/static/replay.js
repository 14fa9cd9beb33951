// Keeps a replay current. steps.js then goes back to the rows that were being looked at.

import { patch, watch } from "./live.js";

watch({
  draw(fresh) {
    patch(fresh);
    document.dispatchEvent(new Event("patched"));
  },
});
