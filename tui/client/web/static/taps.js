// Passes on taps, clicks and what is typed into fields.
import { askToNotify, share } from "./alerts.js";
import { bringIntoView, landNear } from "./camera.js";
import { hasDragged } from "./gestures.js";
import { goBack } from "./history.js";
import { isAsking, send } from "./link.js";
import { sendMap } from "./maps.js";
import { current, skipAnimation } from "./screen.js";

const DOUBLE_TAP = 350; // milliseconds
const HOVER = 90;
let lastTap = { land: null, time: 0 };
let hovering = null;

const landOf = (event) => event.target.closest?.("[data-land]")?.dataset.land;

function tapMap(event) {
  const land = landOf(event) ?? landNear(event.clientX, event.clientY);
  const isRepeat = Number(land) === lastTap.land && event.timeStamp - lastTap.time < DOUBLE_TAP;
  if ((event.detail && hasDragged()) || skipAnimation() || land === null || isRepeat) return;
  lastTap = { land: Number(land), time: event.timeStamp };
  send("Tap", { land: Number(land) });
}

function press({ key, run, action, which, step, back, alerts, share: url }) {
  const seen = current.serial;
  if (key !== undefined) skipAnimation() || send("Key", { key, seen });
  else if (action !== undefined) send("Choose", { action, seen });
  else if (which !== undefined) send("Step", { which: Number(which), step: Number(step), seen });
  else if (back !== undefined) goBack();
  else if (alerts !== undefined) askToNotify();
  else if (url !== undefined) share(url);
  else if (run !== undefined) {
    skipAnimation();
    send("Run", { word: run });
  }
}

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target.closest("#viewport")) return tapMap(event);
  if (event.target.matches("#dialog > .shade")) return goBack();
  if (!button) return skipAnimation();
  press(button.dataset);
  // So that enter then confirms the move, and does not press this button again.
  if (event.detail && button.closest(".board")) button.closest(".board").focus();
});

addEventListener("change", ({ target }) => {
  const field = target.dataset.field;
  if (field !== undefined) send("Fill", { field, value: target.selectedOptions?.[0].textContent ?? target.value });
});

addEventListener("submit", (event) => {
  if (!event.target.closest("#dialog")) return;
  event.preventDefault();
  if (event.target.matches(".map-file")) return sendMap(event.target);
  send("Answer", { text: event.target.querySelector("input").value, seen: current.serial });
});

function pointAt(land) {
  if (land === undefined || (Number(land) === current.map?.cursor && !isAsking())) return;
  send("Point", { land: Number(land) });
}

addEventListener("pointermove", (event) => {
  if (event.pointerType !== "mouse" || event.buttons) return;
  clearTimeout(hovering);
  const land = landOf(event);
  hovering = setTimeout(() => pointAt(land), HOVER);
});

addEventListener("focusin", (event) => {
  if (current.isMovingFocus || !event.target.matches(".label:focus-visible")) return;
  pointAt(landOf(event));
  bringIntoView([Number(landOf(event))]);
});
