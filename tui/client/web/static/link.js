// The socket to the host: opening it, sending on it, and getting it back.
import { showTurn } from "./alerts.js";
import { askForCode, closeDoor, sayFarewell } from "./door.js";

const PATIENCE = 8000; // for an answer, after which a socket counts as dead
const POLL = 60_000;
export const wide = matchMedia("(min-width: 1000px) and (min-height: 560px)");

let socket, timer, watchdog, onScreen;
let sent = 0;
let tries = 0;
let state = "lost"; // or "open", "idle" or "ended"

function setState(next) {
  state = next;
  document.body.dataset.link = next;
  document.querySelector("#offline").hidden = next !== "lost" || tries < 2;
}

// Whether the host has yet to answer some input, so that what is shown may be about to change.
export const isAsking = () => document.body.classList.contains("asking");

export function send(type, fields = {}) {
  if (state !== "open") return wake();
  socket.send(JSON.stringify({ type, number: ++sent, ...fields }));
  document.body.classList.add("asking");
  watchdog ??= setTimeout(checkSocket, PATIENCE);
  return sent;
}

// A phone that has slept can be left with a socket that never says it is closed.
function checkSocket() {
  watchdog = null;
  if (state === "open") connect();
}

// Returns how many games wait for the player, or null if the host is away or refuses this page.
async function countTurns() {
  const answer = await fetch("turns", { method: "POST" }).catch(() => null);
  if (answer?.status === 403) {
    setState("ended");
    sayFarewell(await answer.text(), connect);
  }
  return answer?.ok ? answer.json() : null;
}

async function pollWhileIdle() {
  const count = await countTurns();
  if (state !== "idle") return;
  if (count !== null) showTurn(count > 0);
  timer = setTimeout(pollWhileIdle, POLL);
}

async function onClose({ farewell, comes_back: comesBack }, hasOpened) {
  if (comesBack === "never") {
    setState("ended");
    return sayFarewell(farewell, connect);
  }
  if (comesBack === "when used") {
    setState("idle");
    timer = setTimeout(pollWhileIdle, POLL);
    return;
  }
  tries += 1;
  setState("lost");
  timer = setTimeout(connect, Math.min(200 * 1.6 ** tries, 10_000) * (0.5 + Math.random()));
  // A refused socket is not told why.
  if (!hasOpened) await countTurns();
  if (state === "ended") clearTimeout(timer);
}

function connect() {
  clearTimeout(timer);
  clearTimeout(watchdog);
  watchdog = null;
  const query = new URLSearchParams(location.search);
  if (wide.matches) query.set("wide", "1");
  const before = socket;
  const own = (socket = new WebSocket(new URL(`socket?${query}`, location).href.replace(/^http/, "ws")));
  before?.close();
  setState("lost");
  let lastWords = {};
  let hasOpened = false;
  own.onopen = () => (hasOpened = true);
  own.onclose = () => own === socket && onClose(lastWords, hasOpened);
  own.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (own !== socket) return;
    if ("farewell" in message) return (lastWords = message);
    if ("ask" in message) return askForCode(message.ask, (code) => own.send(code));
    clearTimeout(watchdog);
    watchdog = null;
    const isFirst = state !== "open";
    if (isFirst || message.answered === sent) document.body.classList.remove("asking");
    if (isFirst) {
      tries = 0;
      setState("open");
      closeDoor();
    }
    onScreen(message, isFirst);
  };
}

function wake() {
  const isTrying = socket.readyState <= WebSocket.OPEN;
  if (state === "idle" || (state === "lost" && !isTrying)) connect();
}

export function startLink(showScreen) {
  onScreen = showScreen;
  connect();
  const sayWidth = () => send("Resize", { is_wide: wide.matches });
  wide.addEventListener("change", sayWidth);
  // Any message is answered, so this also shows whether the socket has outlived a sleep.
  document.addEventListener("visibilitychange", () => document.hidden || sayWidth());
  addEventListener("online", sayWidth);
  for (const kind of ["focus", "pointerdown", "pointermove", "keydown"]) {
    addEventListener(kind, () => state === "idle" && wake());
  }
}
