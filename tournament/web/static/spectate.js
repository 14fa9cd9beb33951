import { spectate } from "./live.js";

spectate();
