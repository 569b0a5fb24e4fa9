// The host makes all the HTML. These scripts only show it, move the map, and pass on input.
import { watchHistory } from "./history.js";
import "./keys.js";
import { startLink } from "./link.js";
import { awaitAnswer, showScreen } from "./screen.js";
import "./taps.js";

watchHistory(awaitAnswer);
startLink(showScreen);
