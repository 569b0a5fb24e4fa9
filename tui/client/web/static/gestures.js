// Dragging, pinching and the wheel on the map.
import { drag, zoom } from "./camera.js";

const SLACK = 8; // pixels that a tap may wander
const pointers = new Map();
let travelled = 0;

const isOnMap = (event) => Boolean(event.target.closest?.("#viewport"));

function spreadOfPointers() {
  const [first, second = first] = pointers.values();
  const middle = [(first.x + second.x) / 2, (first.y + second.y) / 2];
  return { middle, apart: Math.hypot(first.x - second.x, first.y - second.y) };
}

// Whether the pointer has moved the map since it went down, so that its click is no tap.
export const hasDragged = () => travelled > SLACK;

addEventListener("pointerdown", (event) => {
  travelled = pointers.size ? Infinity : 0;
  if (isOnMap(event)) pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

addEventListener("pointermove", (event) => {
  if (!pointers.has(event.pointerId)) return;
  const before = spreadOfPointers();
  pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const now = spreadOfPointers();
  const [dx, dy] = [0, 1].map((axis) => now.middle[axis] - before.middle[axis]);
  travelled += Math.hypot(dx, dy);
  if (!hasDragged()) return;
  drag(dx, dy);
  if (before.apart && now.apart) zoom(now.apart / before.apart, ...now.middle);
});

for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, (event) => pointers.delete(event.pointerId));
}

function onWheel(event) {
  if (!isOnMap(event)) return;
  event.preventDefault();
  const step = Math.max(-60, Math.min(event.deltaY, 60)) * (event.ctrlKey ? 0.01 : 0.003);
  zoom(Math.exp(-step), event.clientX, event.clientY);
}
addEventListener("wheel", onWheel, { passive: false });
