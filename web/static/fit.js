// Text that is too long for its place is set smaller, rather than cut off or broken within a word.
import "./own.js"; // It hides what is not for this device, and so must hear of an update first.

/** What must not need scrolling, as the four buttons cannot scroll. */
const BOXES = ".phase, .table [data-fit], .table #ask .choices:not(:has(.picks, .shown)), .table #stage .side ul";
const LABELS = "button, .button, .chip > span, summary, .clip, .prompt, .phase, .odds, .side h3, th";
const SCALES = [0.92, 0.84, 0.76, 0.68];
const SMALLEST_PX = 10;

const changed = [];

const isTooWide = (element) => element.scrollWidth > element.clientWidth;
const isTooTall = (box) => box.scrollHeight > box.clientHeight + 1;
// A file field covers its label's border too, which is no spilling.
const hasSpilt = (label) =>
  [...(label.control ? [] : [label]), ...label.querySelectorAll(":scope > span:not(.unseen)")].some(isTooWide);
const isTheirs = (element) => element instanceof HTMLElement;

function set(element, property, value) {
  changed.push([element, property]);
  element.style.setProperty(property, value);
}

/** Gives those that do not fit even so. All are measured before any is changed, so the page is laid out once a step. */
function shrink(selector, isOverfull) {
  let overfull = [...document.querySelectorAll(selector)].filter(isOverfull);
  const within = (element) => [element, ...element.querySelectorAll("*")].filter(isTheirs);
  const sizes = new Map(overfull.flatMap(within).map((each) => [each, parseFloat(getComputedStyle(each).fontSize)]));
  for (const scale of SCALES) {
    for (const each of overfull.flatMap(within)) {
      const size = sizes.get(each);
      set(each, "font-size", `${Math.max(size * scale, Math.min(size, SMALLEST_PX))}px`);
    }
    overfull = overfull.filter(isOverfull);
  }
  return overfull;
}

export function fit() {
  for (const [element, property] of changed.splice(0)) element.style.removeProperty(property);
  const tooLong = shrink(LABELS, hasSpilt);
  for (const label of tooLong) {
    if (label.matches(".clip:not(.seat *, .score *)")) set(label, "white-space", "normal");
    const cell = label.closest(".chip") ?? label;
    if (cell.matches(".grid > *")) set(cell, "grid-column", "span 2");
  }
  for (const label of tooLong.filter(hasSpilt)) set(label, "overflow-wrap", "anywhere");
  for (const box of [...document.querySelectorAll(BOXES)].filter(isTooTall)) set(box, "--gap", ".125rem");
  shrink(BOXES, isTooTall);
}

for (const event of ["update", "panel"]) document.addEventListener(event, fit);
document.addEventListener("toggle", fit, true);
for (const event of ["resize", "click"]) addEventListener(event, fit);
