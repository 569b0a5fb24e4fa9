// The terminal's keys. Tab, and whatever goes with Ctrl, Alt or Meta, stay the browser's own.
import { goBack } from "./history.js";
import { send } from "./link.js";
import { current, focusOnCursor, skipAnimation } from "./screen.js";

const NAMES = {
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "space",
  Enter: "enter", Escape: "escape", Backspace: "backspace", Delete: "delete",
  Home: "home", End: "end", PageUp: "pageup", PageDown: "pagedown",
};
const REPEAT = 60; // milliseconds between the keys that holding one down makes
let lastSent = 0;

function pressAtBoard(key, event) {
  const agrees = key === "enter" || key === "space";
  if (agrees && event.target.matches("button:not(.label)")) return false;
  if (event.target.matches(".panes, .instruction") && /^(up|down|page)/.test(key)) return false;
  const isTooSoon = event.repeat && (agrees || event.timeStamp - lastSent < REPEAT);
  if (!isTooSoon && !(skipAnimation() && agrees)) {
    lastSent = event.timeStamp;
    send("Key", { key });
  }
  if (/^(left|right|up|down)$/.test(key) && !event.target.matches(".label")) {
    focusOnCursor();
  }
  return true;
}

function pressOnPage(key, top) {
  const button = [...top.querySelectorAll("[data-keys]")].find((each) => each.dataset.keys.split(" ").includes(key));
  const entries = [...top.querySelectorAll(".entry")];
  if (button) {
    button.click();
  } else if (["escape", "backspace", "q"].includes(key)) {
    goBack();
  } else if ((key === "down" || key === "up") && entries.length) {
    const at = entries.indexOf(document.activeElement);
    entries.at(key === "down" ? (at + 1) % entries.length : Math.max(at, 0) - 1).focus();
  } else if (key === "enter" && !document.activeElement.matches("button")) {
    (entries[0] ?? top.querySelector(".main"))?.click();
  } else {
    return false;
  }
  return true;
}

addEventListener("keydown", (event) => {
  const key = NAMES[event.key] ?? event.key;
  const isAltGr = event.getModifierState("AltGraph");
  if (((event.ctrlKey || event.altKey) && !isAltGr) || event.metaKey || event.isComposing) return;
  if ((key.length > 1 && !NAMES[event.key]) || current.serial === null) return;
  if (event.target.closest("#door, #copying")) return;
  if (event.target.matches("input, select")) {
    if (key !== "escape") return;
    event.target.blur(); // which sends what was typed
  }
  const top = document.querySelector("#dialog .sheet") ?? document.querySelector("#page > main");
  if (top.matches(".board") ? pressAtBoard(key, event) : pressOnPage(key, top)) event.preventDefault();
});
