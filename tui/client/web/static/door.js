// What is shown while there is no game: a closed host's question for a code, or its farewell.
const door = document.querySelector("#door");
const [text, form, link, again] = [":scope > p", "form", "a", ":scope > button"].map((selector) =>
  door.querySelector(selector),
);
let linkCode = new URLSearchParams(location.hash.slice(1)).get("link") ?? "";

// Returns the code of a link from another device's QR code, once.
export function takeLinkCode() {
  const code = linkCode;
  linkCode = "";
  return code;
}

function open(words, control) {
  text.textContent = words;
  for (const each of [form, link, again]) each.hidden = each !== control;
  door.hidden = false;
  document.body.classList.add("at-door");
  (control.querySelector("input") ?? control).focus();
}

export function askForCode(words, answer) {
  const input = form.querySelector("input");
  input.value ||= takeLinkCode();
  form.onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  open(words, form);
}

export function sayFarewell(words, comeBack) {
  const [url] = words.match(/(?<=^This host's page is at )https?:\S+$/) ?? [];
  if (url) link.href = url + location.search + location.hash;
  again.onclick = comeBack;
  open(words || "Goodbye. Your games are saved.", url ? link : again);
}

export function closeDoor() {
  door.hidden = true;
  document.body.classList.remove("at-door");
}
