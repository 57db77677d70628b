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

export function open(name, cause = { isAskedFor: true }) {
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

function leave() {
  stack.pop();
  return show({ isAskedFor: true });
}

export function close() {
  stack.length = 0;
  return show({ isAskedFor: true });
}

export const top = () => stack.at(-1)?.name;

async function show(cause) {
  const name = top();
  const address = stack.at(-1)?.address;
  const ticket = ++latest;
  dialog.ariaBusy = String(Boolean(name) && address !== shownAddress);
  if (!name) {
    beforeChange(cause);
    shown = shownAddress = null;
    panel.replaceChildren();
    dialog.close();
    document.dispatchEvent(new Event("nopanel"));
    return raiseMessages();
  }
  const seen = revision();
  const reply = await request(`/panels/${address}`);
  if (ticket !== latest) return;
  if (reply?.status === 410 || (!reply && name !== shown)) return leave();
  if (!reply) return;
  const isNew = name !== shown;
  beforeChange(cause);
  if (isNew) panel.replaceChildren();
  morph(panel, reply.text);
  shown = dialog.dataset.panel = name;
  const isAmended = !isNew && address !== shownAddress;
  shownAddress = address;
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
dialog.addEventListener("click", ({ target }) => target === dialog && close());

let isRefreshing = false;
let isBehind = false;

/** A run of steps asks for the panel once more when its reply is in, and not once for each. */
async function refresh() {
  isBehind = true;
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    while (isBehind && top()) {
      isBehind = false;
      await show();
    }
  } finally {
    isRefreshing = false;
  }
}

document.addEventListener("update", refresh);
