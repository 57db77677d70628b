// Panels open over the page, one on top of another, and follow the game while they are open.
import { request, revision } from "./link.js";
import { raiseMessages } from "./messages.js";
import { morph } from "./morph.js";
import { beforeChange } from "./steady.js";

const dialog = document.getElementById("sheet");
const panel = document.getElementById("panel");
const stack = [];
let shown = null;
let shownAddress = null;
let latest = 0;
let isLoading = false;
let isBehind = false;

/** It takes the place of one that is still on its way, as Back must not lead to what nobody has seen. */
export function open(name, cause = { isAskedFor: true }) {
  if (!stack.at(-1)?.wasShown) stack.pop();
  stack.push({ name, address: name });
  return show(cause);
}

/** Change the open panel's query as the control says, keeping what has been entered in it. An empty value drops a key.
 *
 * A field beside the control that is marked data-typed goes along, as `typed`.
 */
export function amend(control) {
  const [path, old] = stack.at(-1).address.split("?");
  const query = new URLSearchParams(old);
  for (const [key, value] of new URLSearchParams(control.dataset.value)) {
    if (value) query.set(key, value);
    else query.delete(key);
  }
  const typed = control.parentNode.querySelector(":scope > [data-typed]");
  if (typed) query.set("typed", typed.value);
  stack.at(-1).address = `${path}?${query}`;
  return show({ isAskedFor: true });
}

export function back() {
  const inner = panel.querySelector("[data-back]");
  return inner ? amend(inner) : leave();
}

function leave(cause = { isAskedFor: true }) {
  stack.pop();
  return show(cause);
}

export function close() {
  stack.length = 0;
  return show({ isAskedFor: true });
}

export const top = () => stack.at(-1)?.name;

/** Nobody is told if a panel that they did not ask for fails to come. An open one tries again at the next update. */
async function show(cause = { isAskedFor: false }) {
  const entry = stack.at(-1);
  const ticket = ++latest;
  isLoading = Boolean(entry);
  isBehind = false;
  dialog.ariaBusy = String(isLoading && entry.address !== shownAddress);
  if (!entry) return putAway(cause);
  const seen = revision();
  const reply = await request(`/panels/${entry.address}`, { isQuiet: !cause.isAskedFor });
  if (ticket !== latest) return;
  isLoading = false;
  if (reply?.status === 410 || (!reply && entry.name !== shown)) return leave(cause);
  if (reply) draw(entry, reply.text, seen, cause);
  if (isBehind) show();
}

function putAway(cause) {
  beforeChange(cause);
  shown = shownAddress = null;
  panel.replaceChildren();
  dialog.close();
  document.dispatchEvent(new Event("nopanel"));
  raiseMessages();
}

function draw(entry, html, seen, cause) {
  const isNew = entry.name !== shown;
  const isAmended = !isNew && entry.address !== shownAddress;
  beforeChange(cause);
  if (isNew) panel.replaceChildren();
  morph(panel, html);
  entry.wasShown = true;
  shown = dialog.dataset.panel = entry.name;
  shownAddress = entry.address;
  dialog.dataset.revision = seen;
  dialog.ariaBusy = "false";
  panel.querySelector('[data-act="back"]').hidden = stack.length < 2 && !panel.querySelector("[data-back]");
  if (!dialog.open) dialog.showModal();
  if (isNew) {
    raiseMessages();
    dialog.focus();
    panel.querySelector("[data-start]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }
  if (isAmended) panel.querySelector("[data-amended]")?.scrollIntoView({ block: "start" });
  document.dispatchEvent(new CustomEvent("panel", { detail: { isNew } }));
}

dialog.addEventListener("cancel", close);
// Escape and Android's Back may also close it without asking.
dialog.addEventListener("close", () => shown && !dialog.open && close());
dialog.addEventListener("click", ({ target }) => target === dialog && close());

// An update never overtakes a panel that is on its way: a run of steps asks for it once more when it is in.
document.addEventListener("update", () => {
  isBehind = isLoading;
  if (top() && !isLoading) show();
});
