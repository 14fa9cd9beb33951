// The console. Each module listens on the document, so it serves whichever page is showing.

import "./archives.js";
import "./drafts.js";
import "./desk.js";
import "./forms.js";
import "./check-in.js";
import "./roster.js";
import "./rounds.js";
import { go } from "./page.js";

go(location.href, { replace: true });
