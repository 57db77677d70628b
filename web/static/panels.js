// Panels open over the page, one on top of another, and follow the game while they are open.
import { request, revision } from "./link.js";
import { raiseMessages } from "./messages.js";
import { morph } from "./morph.js";
import { beforeChange } from "./steady.js";

const dialog = document.getElementById("sheet");
const panel = document.getElementById("panel");
const stack = [];
let shown = null;
let latest = 0;

export function open(name) {
  stack.push(name);
  return show({ isAskedFor: true });
}

export function back() {
  stack.pop();
  return show({ isAskedFor: true });
}

export function close() {
  stack.length = 0;
  return show({ isAskedFor: true });
}

export const top = () => stack.at(-1);

async function show(cause) {
  const name = top();
  const ticket = ++latest;
  dialog.ariaBusy = String(Boolean(name) && name !== shown);
  if (!name) {
    beforeChange(cause);
    shown = null;
    panel.replaceChildren();
    dialog.close();
    return raiseMessages();
  }
  const seen = revision();
  const reply = await request(`/panels/${name}`);
  if (ticket !== latest) return;
  if (reply?.status === 410 || (!reply && name !== shown)) return back();
  if (!reply) return;
  const isNew = name !== shown;
  beforeChange(cause);
  if (isNew) panel.replaceChildren();
  morph(panel, reply.text);
  shown = dialog.dataset.panel = name;
  dialog.dataset.revision = seen;
  dialog.ariaBusy = "false";
  panel.querySelector('[data-act="back"]').hidden = stack.length < 2;
  if (!dialog.open) dialog.showModal();
  if (isNew) {
    raiseMessages();
    dialog.focus();
    panel.querySelector("[data-start]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }
  document.dispatchEvent(new CustomEvent("panel", { detail: { isNew } }));
}

dialog.addEventListener("cancel", close);
dialog.addEventListener("click", ({ target }) => target === dialog && close());
document.addEventListener("update", () => top() && show());
