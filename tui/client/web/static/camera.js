// Which part of the map is in view, and how large. Scales are in pixels to a unit of the map,
// whose labels lie about 100 units apart.
const USUAL = 0.7;
const LEAST_WHOLE = 0.55; // a map that fits at this scale starts whole
const CLOSEST = 2.4;
const LEAST_FOR_NAMES = 0.45;
const LETTER = 7.2; // pixels, on average
const MARGIN = 44;
const EDGE = 30;
const POINTERS = "→↘↓↙←↖↑↗";

let viewport, canvas, drawing, size, labels;
let x = 0, y = 0, scale = 1;
let chosenScale = null; // the player's own
let isOverview = false;
let about = [];
let pinned = [];

const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const room = () => [viewport.clientWidth, viewport.clientHeight];
const wholeScale = () => Math.min(room()[0] / size[0], room()[1] / size[1]);
const onScreen = ({ at }) => [at[0] * scale + x, at[1] * scale + y];
const resizes = new ResizeObserver(() => viewport.isConnected && bringIntoView(about));

function wantedScale() {
  const whole = wholeScale();
  const usual = isOverview || whole >= LEAST_WHOLE ? whole : USUAL;
  return clamp(chosenScale ?? usual, whole, Math.max(whole, CLOSEST));
}

function keptInside(offset, length, space) {
  return length <= space + 1 ? (space - length) / 2 : clamp(offset, space - length - 16, 16);
}

// A territory that matters and is out of sight has its label at the edge, where it can be tapped.
function pinLabels() {
  const [width, height] = room();
  const taken = [];
  const shifts = new Map();
  for (const label of pinned.map((land) => labels[land])) {
    const [left, top] = onScreen(label);
    if (left > 0 && left < width && top > 0 && top < height) continue;
    const half = Math.max(40, label.button.offsetWidth / 2 + 10);
    const place = [clamp(left, half, width - half), clamp(top, 28, height - 28)];
    const isTaken = () => taken.some(([a, b]) => Math.abs(a - place[0]) < 76 && Math.abs(b - place[1]) < 50);
    const [axis, step] = left > 0 && left < width ? [0, 78] : [1, 52];
    const way = place[axis] < room()[axis] / 2 ? step : -step;
    while (isTaken()) place[axis] += way;
    taken.push(place);
    shifts.set(label, [place[0] - left, place[1] - top]);
  }
  return shifts;
}

function showLabels() {
  const shifts = pinLabels();
  for (const label of labels) {
    const fits = (name) => (name.length + label.after.textContent.length + 1) * LETTER <= label.room * scale;
    const shift = shifts.get(label);
    let text = scale >= LEAST_FOR_NAMES ? label.names.find(fits) ?? label.names[2] : "";
    if (shift) {
      const eighths = Math.round(Math.atan2(-shift[1], -shift[0]) / (Math.PI / 4));
      text = `${POINTERS.at(eighths)}\ufe0e ${label.names[1]}`;
    }
    if (label.name.textContent !== text) label.name.textContent = text;
    label.button.classList.toggle("pinned", Boolean(shift));
    label.button.style.translate = shift ? `${shift[0]}px ${shift[1]}px` : "";
  }
}

function show(glides) {
  const [width, height] = room();
  x = keptInside(x, size[0] * scale, width);
  y = keptInside(y, size[1] * scale, height);
  canvas.classList.toggle("gliding", glides && Boolean(canvas.style.width));
  canvas.classList.toggle("far", scale < LEAST_FOR_NAMES);
  Object.assign(canvas.style, { width: `${size[0] * scale}px`, height: `${size[1] * scale}px`, translate: `${x}px ${y}px` });
  showLabels();
}

function scaleAround(wanted, [left, top]) {
  x = left - ((left - x) * wanted) / scale;
  y = top - ((top - y) * wanted) / scale;
  scale = wanted;
}

// Shows as many of these territories as fit, favouring the last.
export function bringIntoView(lands) {
  if (!canvas?.isConnected || !viewport.clientHeight) return;
  about = lands;
  const space = room();
  scaleAround(wantedScale(), space.map((length) => length / 2));
  const span = (places, axis) => [Math.min, Math.max].map((end) => end(...places.map((place) => place[axis])));
  const fit = (places) => space.every((length, axis) => span(places, axis)[1] - span(places, axis)[0] <= length - 2 * MARGIN);
  let places = [];
  for (const place of lands.map((land) => onScreen(labels[land])).reverse()) {
    if (!places.length || fit([...places, place])) places = [...places, place];
  }
  const [dx, dy] = space.map((length, axis) => {
    const [low, high] = span(places, axis);
    if (!places.length) return 0;
    const isInSight = low > 0 && high < length; // if so, it moves as little as it can
    return isInSight ? Math.max(0, EDGE - low) + Math.min(0, length - EDGE - high) : (length - low - high) / 2;
  });
  x += dx;
  y += dy;
  show(true);
}

function measure() {
  const { width, height } = drawing.viewBox.baseVal;
  size = [width, height];
  labels = [...canvas.querySelectorAll(".label")].map((button) => {
    const name = button.querySelector(".name");
    return {
      button,
      name,
      after: name.parentElement.lastElementChild,
      names: [name.nextElementSibling.textContent, name.dataset.short, name.dataset.code],
      room: Number(button.dataset.room),
      at: [(parseFloat(button.style.left) * width) / 100, (parseFloat(button.style.top) * height) / 100],
    };
  });
}

// Call it after any parts have been shown.
export function followMap(state) {
  const shownNow = document.querySelector("#canvas > svg");
  if (!shownNow) return;
  if (shownNow !== drawing) {
    [drawing, canvas, viewport] = [shownNow, shownNow.parentElement, document.querySelector("#viewport")];
    [about, pinned] = [[], []];
    measure();
    resizes.disconnect();
    resizes.observe(viewport);
  }
  if (state.choices) {
    const { choices, cursor } = state;
    pinned = state.pins;
    if (state.is_overview !== isOverview) [isOverview, chosenScale] = [state.is_overview, null];
    labels.forEach(({ button }, land) => {
      button.tabIndex = land === cursor || choices.includes(land) ? 0 : -1;
      button.classList.toggle("choice", choices.includes(land));
      button.ariaDescription = choices.includes(land) ? "can be chosen" : null;
    });
  }
  bringIntoView(state.about ?? (canvas.style.width ? about : [state.cursor]));
}

export function drag(dx, dy) {
  about = [];
  x += dx;
  y += dy;
  show(false);
}

export function zoom(factor, clientX, clientY) {
  const { left, top } = viewport.getBoundingClientRect();
  [about, chosenScale] = [[], scale * factor];
  scaleAround(wantedScale(), [clientX - left, clientY - top]);
  show(false);
}

// Returns the territory whose label is within a finger's width of a point on the sea, if any is.
export function landNear(clientX, clientY) {
  const { left, top } = viewport.getBoundingClientRect();
  const away = labels.map(onScreen).map(([a, b]) => Math.hypot(a + left - clientX, b + top - clientY));
  const least = Math.min(...away);
  return least < MARGIN ? away.indexOf(least) : null;
}
