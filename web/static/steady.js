// A tap counts only on a control that has been where it is, and has meant what it means, for as long as it takes to
// see it. Whatever changes the page calls `beforeChange` first, which notes where every control was.
import { asked } from "./prompt.js";

export const SETTLE_MS = 400;
const NEAR_PX = 60;
const LONGEST_PRESS_MS = 5000;
export const ACTIONS = "[data-do], [data-open], [data-post], [data-press], [data-act]";
export const CONTROLS = `${ACTIONS}, button, a[href], label, summary, dialog`;
const COVERS = "#toast, #moment.playing > *, #keys";
const ADDITIONS = ["adjust", "play_card"];
const STEPS = ["undo", "redo"];
const REPEATABLE = [...ADDITIONS, ...STEPS, "equip", "roll"];

const dialog = document.getElementById("sheet");
let layouts = [];
let lastTap = null;
let downAt = null;

/** The `data-base` that a control completes, if it is not a whole command by itself. */
const baseOf = (control) =>
  control.dataset.do?.includes('"type"') ? null : control.closest("[data-base]")?.dataset.base;

const typeOf = (control) => JSON.parse(baseOf(control) ?? control.dataset.do ?? "{}").type;

/** What a control does, as text that is the same for the element that replaces it. */
export function effectOf(control) {
  const { taps, ...data } = control.dataset;
  const field = control.matches("label") ? control.control : null;
  const choice = field?.matches('[type="radio"], [type="checkbox"]') ? field.value : null;
  const panel = control.closest("dialog")?.dataset.panel;
  const own = control === dialog ? null : [data, baseOf(control), control.getAttribute("href")];
  return JSON.stringify([panel, own, field?.name, choice]);
}

/** What its effect depends on: an answer means something else at the next question, and Undo after the next step. */
function occasionOf(control, question) {
  const type = typeOf(control);
  if (!type || ADDITIONS.includes(type)) return "";
  if (STEPS.includes(type)) return document.body.dataset.revision;
  return dialog.contains(control) ? "" : question;
}

const has = (box, { x, y }) => x >= box.left - 1 && x <= box.right + 1 && y >= box.top - 1 && y <= box.bottom + 1;

/** A change that `isAskedFor`, and comes at once, surprises nobody: only a doubled tap is then held back.
 *
 * The control that was `tapped` counts as new afterwards, unless it is one that people tap several times on purpose.
 */
export function beforeChange({ isAskedFor = false, tapped = null } = {}) {
  const at = performance.now();
  const { question } = asked();
  const spent = tapped?.matches(ACTIONS) && !REPEATABLE.includes(typeOf(tapped)) ? tapped : null;
  const controls = reachable().filter((control) => control !== spent).map((control) => {
    // Undoing several steps is one's own doing: the next Undo is expected.
    const isRepeating = (control === tapped || control.matches(".sending")) && STEPS.includes(typeOf(control));
    const occasion = isRepeating ? null : occasionOf(control, question);
    return { effect: effectOf(control), occasion, box: control.getBoundingClientRect() };
  });
  const covers = [...document.querySelectorAll(COVERS)].map((cover) => ({ cover, box: cover.getBoundingClientRect() }));
  const onlyNear = isAskedFor && at - lastTap?.at < SETTLE_MS ? lastTap : null;
  layouts = [...layouts.filter((layout) => at - layout.at < LONGEST_PRESS_MS), { at, controls, covers, onlyNear }];
}

const reachable = () =>
  [...document.querySelectorAll(CONTROLS)].filter((each) => dialog.contains(each) === dialog.open);

function isSteady(control, point, since) {
  const effect = effectOf(control);
  const occasion = occasionOf(control, asked().question);
  const isWithin = has(control.getBoundingClientRect(), point); // Not so for a key, or for a tap beside a panel.
  const wasIt = (then) =>
    then.effect === effect && [null, occasion].includes(then.occasion) && has(then.box, point) === isWithin;
  const hidIt = ({ cover, box }) => isWithin && has(box, point) && !cover.contains(control);
  const isFar = (tap) => tap && Math.hypot(point.x - tap.x, point.y - tap.y) > NEAR_PX;
  return layouts
    .filter(({ at, onlyNear }) => at >= since && !isFar(onlyNear))
    .every(({ controls, covers }) => controls.some(wasIt) && !covers.some(hidIt));
}

/** Show that a tap was felt, and not taken. */
const blink = (control) => control.animate({ opacity: [0.3, 1] }, 250);

addEventListener("pointerdown", ({ timeStamp }) => (downAt = timeStamp), true);
for (const type of ["pointercancel", "keydown"]) addEventListener(type, () => (downAt = null), true);

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest(CONTROLS);
    const point = { x: event.clientX, y: event.clientY };
    const since = (downAt ?? event.timeStamp) - SETTLE_MS;
    downAt = null;
    if (!control || control.closest("#keys")) return;
    if (isSteady(control, point, since)) {
      lastTap = { ...point, at: performance.now() };
      return beforeChange({ isAskedFor: true, tapped: control });
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (control !== dialog) blink(control);
  },
  true,
);
