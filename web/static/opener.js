// A button marked data-opens-itself opens its panel once, when it comes into sight and no other panel is in the way.
import * as panels from "./panels.js";

const opened = new Set();

export function openWhatIsDue() {
  const buttons = [...document.querySelectorAll("[data-opens-itself]")];
  // One that has gone is forgotten only with no panel open, as a panel's buttons come back with it.
  for (const name of panels.top() ? [] : opened) {
    if (!buttons.some(({ dataset }) => dataset.open === name)) opened.delete(name);
  }
  if (document.activeElement.matches('[type="text"], [type="search"]')) return;
  const dialog = document.getElementById("sheet");
  if (dialog.ariaBusy === "true") return;
  const isInSight = (button) => button.offsetParent && dialog.contains(button) === Boolean(panels.top());
  const name = buttons.find((button) => isInSight(button) && !opened.has(button.dataset.open))?.dataset.open;
  if (!name) return;
  opened.add(name);
  panels.open(name, { isAskedFor: false });
}
