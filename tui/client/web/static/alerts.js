// Telling the player things: notices, what was copied, and that it is their turn.
const NOTICE_SECONDS = { news: 8, warn: 8, other: 4 };
const mayNotify = "Notification" in window && "serviceWorker" in navigator;
let isMyTurn = null; // until the first screen
let pageTitle = "";
let audio;

export function say(text, kind) {
  const notice = document.createElement("button");
  notice.textContent = text;
  notice.className = kind;
  const notices = document.querySelector("#notices");
  notices.replaceChildren(...[...notices.children].filter((each) => each.textContent !== text).slice(-1), notice);
  setTimeout(() => notice.remove(), 1000 * (NOTICE_SECONDS[kind] ?? NOTICE_SECONDS.other));
  if (kind === "news") notify(text);
}

// The clipboard is open only to a secure page, and in some browsers only during a tap.
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return say("Copied.", "good");
  } catch {
    const sheet = document.querySelector("#copying");
    const [form, input] = [sheet.querySelector("form"), sheet.querySelector("input")];
    input.value = text;
    sheet.hidden = false;
    input.select();
    form.onreset = () => (sheet.hidden = true);
    form.onsubmit = (event) => {
      event.preventDefault();
      input.select();
      sheet.hidden = document.execCommand("copy");
      if (sheet.hidden) say("Copied.", "good");
      else say("This browser does not let a page copy. Please copy the text yourself.", "warn");
    };
  }
}

export function share(url) {
  return navigator.share ? navigator.share({ url }).catch(() => null) : copy(url);
}

async function notify(body) {
  if (!mayNotify || !document.hidden || Notification.permission !== "granted") return;
  await navigator.serviceWorker.register("worker.js");
  const worker = await navigator.serviceWorker.ready;
  worker.showNotification("Whomp", { body, tag: "turn", icon: "icon-192.png", data: location.href });
}

function showPermission() {
  document.body.classList.toggle("may-ask", mayNotify && Notification.permission === "default");
}

export async function askToNotify() {
  const isAllowed = (await Notification.requestPermission()) === "granted";
  say(isAllowed ? "You will be told of your turn while this page is open." : "Notifications are off.", "accent");
  showPermission();
}

export function showTurn(isMine, title = pageTitle) {
  const words = [isMine && "Your turn", title !== "Whomp" && title, "Whomp"].filter(Boolean);
  document.title = words.join(" · ");
  if (isMine !== isMyTurn) {
    document.querySelector("link[rel=icon]").href = isMine ? "icon-turn.svg" : "icon.svg";
    navigator.setAppBadge?.(Number(isMine)).catch(() => null);
    if (isMine && isMyTurn !== null) notify("It is your turn.");
  }
  [isMyTurn, pageTitle] = [isMine, title];
}

export function ring() {
  if (!audio) return;
  [660, 880].forEach((frequency, at) => {
    const start = audio.currentTime + 0.13 * at;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

showPermission();
addEventListener("click", () => document.querySelector("#notices").replaceChildren(), { capture: true });
// A browser lets a page make sounds only once the player has done something on it.
for (const kind of ["click", "keydown"]) addEventListener(kind, () => (audio ??= new AudioContext()));
