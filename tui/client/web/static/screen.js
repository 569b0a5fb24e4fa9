// Shows each screen that the host sends: first its animation, then its parts and all else.
import { copy, ring, say, showTurn } from "./alerts.js";
import { followMap } from "./camera.js";
import { takeLinkCode } from "./door.js";
import { followScreen } from "./history.js";
import { isAsking, send } from "./link.js";
import { showParts } from "./parts.js";

const SETTLING = 350; // milliseconds for which a new button ignores taps, as from a double tap
const HURRY = 0.35; // how much faster it plays for each screen that waits
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const waiting = [];
let timer = null;
let settling = null;
let asked = 0; // the number of the last input whose answer the history must wait for
let opener = null; // what had the focus before a dialog

export const current = { serial: null, answered: 0, map: null, isMovingFocus: false };

export function awaitAnswer(number) {
  asked = number ?? asked;
}

function focusOn(element) {
  current.isMovingFocus = true;
  element?.focus({ preventScroll: true });
  current.isMovingFocus = false;
}

export function focusOnCursor() {
  focusOn(document.querySelector(`.label[data-land="${current.map.cursor}"]`));
}

function followFocus(topBefore, hadMap) {
  const sheet = document.querySelector("#dialog .sheet");
  const top = sheet ?? document.querySelector("#page > main");
  if (sheet && !document.querySelector("#page").inert) opener = document.activeElement;
  document.querySelector("#page").inert = Boolean(sheet);
  if (top !== topBefore) {
    const first = sheet && (sheet.querySelector("input") ?? sheet.querySelector(".body"));
    focusOn(first ?? (opener?.isConnected ? opener : top));
    top.querySelector("[data-first]")?.scrollIntoView();
  } else if (!sheet && hadMap && current.map && !isAsking()) {
    focusOnCursor();
  }
  if (document.activeElement === document.body) focusOn(sheet?.querySelector(".body") ?? top);
}

function show(screen) {
  const topBefore = document.querySelector("#dialog .sheet") ?? document.querySelector("#page > main");
  const hadMap = document.activeElement.matches(".label:focus-visible");
  showParts(screen.parts);
  document.body.dataset.palette = screen.palette;
  if (screen.serial !== current.serial) {
    clearTimeout(settling);
    document.body.classList.add("settling");
    settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING);
  }
  Object.assign(current, { serial: screen.serial, answered: screen.answered, map: screen.map });
  if (screen.map) followMap(screen.map);
  followFocus(topBefore, hadMap);
  if (screen.answered >= asked) followScreen(screen);
  showTurn(screen.is_my_turn, screen.title);
  if (screen.rings) ring();
  for (const [text, kind] of screen.notices ?? []) kind === "copy" ? copy(text) : say(text, kind);
}

function play(skips) {
  clearTimeout(timer);
  timer = null;
  while (waiting.length) {
    const frame = waiting[0].frames?.shift();
    if (!frame) {
      show(waiting.shift());
      continue;
    }
    showParts(frame.parts);
    if (skips || stillness.matches || document.hidden) continue;
    followMap({ about: frame.about });
    timer = setTimeout(play, (1000 * frame.seconds) / (1 + HURRY * (waiting.length - 1)));
    break;
  }
  document.body.classList.toggle("animating", timer !== null);
}

// Returns whether there was an animation to skip.
export function skipAnimation() {
  const wasPlaying = timer !== null;
  if (wasPlaying) play(true);
  return wasPlaying;
}

export function showScreen(screen, isFirst) {
  if (isFirst) {
    skipAnimation();
    asked = 0;
    const code = takeLinkCode();
    if (code) send("Go", { address: new URLSearchParams({ link: code }).toString() });
  }
  waiting.push(screen);
  if (timer === null) play(false);
}

document.addEventListener("visibilitychange", () => document.hidden && skipAnimation());
