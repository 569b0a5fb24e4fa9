// Sets up textual-serve's terminal, keeps the table in the address, and reconnects.
"use strict";

const CELL = { width: 0.61, height: 1.35 }; // of the font's size, rounded up
const ENDED = 1000; // the close code of a visit that is over, and not just cut off
const TRIES = "whomp-tries";
const terminal = document.querySelector("main");
const notice = document.querySelector("#notice");

// Small enough for 120x40 if that stays legible, and in any case for 80x24.
function fontSize() {
  const toFit = (columns, rows) =>
    Math.floor(Math.min(innerWidth / CELL.width / columns, innerHeight / CELL.height / rows));
  return Math.min(toFit(80, 24), Math.max(14, toFit(120, 40)));
}

// The terminal acts on parameters of its own, so ours alone stays.
function showAddress(how, table) {
  const query = table ? `?${new URLSearchParams({ [how]: table })}` : "";
  history.replaceState(null, "", location.pathname + query);
}

function socketUrl() {
  const query = new URLSearchParams(location.search);
  const how = query.has("table") ? "table" : "at";
  const table = (query.get(how) ?? "").replace(/[^\w-]/g, "").slice(0, 40);
  showAddress(how, table);
  const url = new URL(table ? `socket/${how}/${table}` : "socket", location);
  return url.href.replace(/^http/, "ws");
}

function say(text, action) {
  notice.querySelector("p").textContent = text;
  notice.querySelector("button").textContent = action;
  notice.hidden = false;
  terminal.inert = true;
}

function reconnectLater() {
  const tries = Number(sessionStorage.getItem(TRIES));
  sessionStorage.setItem(TRIES, tries + 1);
  setTimeout(async () => {
    const answer = await fetch("./", { method: "HEAD" }).catch(() => null);
    answer?.ok ? location.reload() : reconnectLater();
  }, Math.min(500 * 1.5 ** tries, 15000));
}

// The terminal makes its own socket, and offers no other way to hear of it.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    let farewell = "";
    let hasOpened = false;
    this.addEventListener("open", () => {
      hasOpened = true;
      sessionStorage.removeItem(TRIES);
      terminal.querySelector("textarea").focus();
    });
    this.addEventListener("message", ({ data }) => {
      const [kind, text] = typeof data === "string" ? JSON.parse(data) : [];
      if (kind === "at") showAddress("at", text);
      if (kind === "farewell") farewell = text;
    });
    this.addEventListener("close", ({ code }) => {
      if (code === ENDED) {
        say(farewell || "Goodbye. Your games are saved.", "Play again");
        notice.querySelector("button").focus();
      } else {
        const cause = hasOpened ? "The link to the host is lost." : "The host did not connect.";
        say(`${cause} Your games are saved. Reconnecting…`, "Try now");
        reconnectLater();
      }
    });
  }
};

const startTerminal = window.onload;
window.onload = async () => {
  if (!navigator.cookieEnabled) {
    return say("Whomp knows you by a cookie. Please allow it.", "Try again");
  }
  terminal.dataset.sessionWebsocketUrl = socketUrl();
  terminal.dataset.fontSize = fontSize();
  // The terminal measures its cells once.
  await document.fonts.load('1em "Roboto Mono"', "W◆").catch(() => null);
  startTerminal();
};
notice.querySelector("button").onclick = () => location.reload();
terminal.oncontextmenu = (event) => event.preventDefault(); // a right click steps back
