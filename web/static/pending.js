// Taps that are on their way. Their controls show it, and tapping again out of impatience adds nothing.
import { CONTROLS, effectOf } from "./steady.js";

const RUN_MS = 500; // Taps this close together are counted out on purpose: nobody has lost patience yet.

const pending = new Map();

function show() {
  for (const control of document.querySelectorAll(pending.size ? CONTROLS : ".sending")) {
    const count = pending.get(effectOf(control))?.count ?? 0;
    if (control.classList.contains("sending") !== count > 0) control.classList.toggle("sending");
    if (count > 1) control.dataset.taps = count;
    else delete control.dataset.taps;
  }
}

/** Run `task` for a tap on `control`, unless the same tap is still on its way. One that `canRun` may follow closely. */
export async function once(control, task, { canRun = false } = {}) {
  const effect = effectOf(control);
  const taps = pending.get(effect) ?? { count: 0 };
  if (taps.count && !(canRun && performance.now() - taps.at < RUN_MS)) return;
  pending.set(effect, Object.assign(taps, { count: taps.count + 1, at: performance.now() }));
  show();
  try {
    await task();
  } finally {
    if (!--taps.count) pending.delete(effect);
    show();
  }
}

for (const event of ["update", "panel"]) document.addEventListener(event, show);
