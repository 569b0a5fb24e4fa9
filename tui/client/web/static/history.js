// Keeps the browser's history like the pile of open pages, so that Back closes the topmost.
import { send } from "./link.js";

let wanted = null; // the address and the depth of the last screen
let isGoing = false; // whether this script itself is going back

function place(method, depth, steps) {
  const url = location.pathname + (wanted.address && `?${wanted.address}`);
  const isThere = history.state?.depth === depth && location.href === new URL(url, location).href;
  try {
    if (!isThere) history[method]({ depth, steps }, "", url);
  } catch {
    // Safari allows only so many changes a minute, as a replay can make.
  }
}

// An entry's `steps` says how many entries before it are this page's own.
function catchUp() {
  if (isGoing) return;
  const { depth, steps } = history.state ?? { depth: wanted.depth, steps: 0 };
  if (wanted.depth < depth && steps) {
    isGoing = true;
    history.go(-Math.min(depth - wanted.depth, steps));
  } else if (wanted.depth > depth) {
    place("pushState", depth + 1, steps + 1);
    if (history.state.depth > depth) catchUp();
  } else {
    place("replaceState", wanted.depth, steps);
  }
}

export function followScreen({ address, depth }) {
  wanted = { address, depth };
  catchUp();
}

export function goBack() {
  return send("Back", { depth: Math.max(1, wanted.depth - 1) });
}

export function watchHistory(onAsked) {
  addEventListener("popstate", ({ state }) => {
    if (isGoing) {
      isGoing = false;
      return catchUp();
    }
    if (!state || !wanted) return location.reload(); // the address was typed
    const isBack = state.depth < wanted.depth;
    onAsked(isBack ? send("Back", { depth: state.depth }) : send("Go", { address: location.search.slice(1) }));
  });
}
