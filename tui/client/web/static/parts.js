// Fills each element that is marked data-part with its HTML. What is there is changed in place,
// so that the focus, the scrolling and what is being typed all stay.
const parts = new Map();
const shown = new WeakMap();

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function isSameThing(old, fresh) {
  return old.nodeName === fresh.nodeName && old.id === fresh.id && old.dataset?.id === fresh.dataset?.id;
}

function changeInto(old, fresh) {
  if (!isSameThing(old, fresh)) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const value = fresh.value;
  const wasAnswered = old.dataset.answers !== fresh.dataset.answers;
  copyAttributes(old, fresh);
  if (!("part" in old.dataset)) changeChildren(old, fresh);
  if (old.nodeName === "SELECT" || wasAnswered) old.value = value;
}

function changeChildren(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  after.forEach((node, at) => (before[at] ? changeInto(before[at], node) : old.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

export function showParts(changed) {
  for (const [name, html] of Object.entries(changed)) parts.set(name, html);
  const isBehind = (slot) => shown.get(slot) !== parts.get(slot.id);
  // A part can hold the slots of others.
  for (let slots; (slots = [...document.querySelectorAll("[data-part]")].filter(isBehind)).length; ) {
    for (const slot of slots) {
      const fresh = slot.cloneNode();
      fresh.innerHTML = parts.get(slot.id) ?? "";
      changeChildren(slot, fresh);
      shown.set(slot, parts.get(slot.id));
    }
  }
}
