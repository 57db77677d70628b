// A form with an output[data-preview] shows there what the table would make of it, while it is being filled in.
import { commandOf } from "./forms.js";
import { morph } from "./morph.js";
import { beforeChange } from "./steady.js";

const shown = new WeakMap();
let latest = 0;

async function preview() {
  const output = document.querySelector("output[data-preview]");
  if (!output) return;
  const ticket = ++latest;
  const command = commandOf(null, output.form);
  const query = new URLSearchParams({ type: command.type, command: JSON.stringify(command) });
  const html = await fetch(`/preview?${query}`).then((reply) => (reply.ok ? reply.text() : "")).catch(() => "");
  if (ticket !== latest || html === shown.get(output)) return;
  shown.set(output, html);
  beforeChange({ isAskedFor: true });
  morph(output, html);
}

/** A number is either picked or typed, so the one clears the other. */
function clearRivals(field) {
  for (const rival of field.form?.elements ?? []) {
    if (rival.name !== field.name || rival.type === field.type) continue;
    if (rival.type === "radio") rival.checked = !field.value && rival.defaultChecked;
    else if (rival.type === "text") rival.value = "";
  }
}

document.addEventListener("input", ({ target }) => {
  clearRivals(target);
  preview();
});
document.addEventListener("panel", preview);
