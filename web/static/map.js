// The window on the map. It follows the action at a size that can be read, until someone drags, pinches or zooms it.
import "./own.js"; // It hides what has been dismissed, and so must hear of an update first.
import { asked } from "./prompt.js";
import { beforeChange } from "./steady.js";

const CELL = 100;
const READABLE_REM = 5.25; // A room's side.
const LARGEST_REM = 14;
const AROUND = 2.9 * CELL; // A room and its neighbours.
const DRAG_PX = 12;
const TOUR_MS = 2500;

/** What the user has chosen: a `scale` in pixels a unit, which lasts for the turn, and a `centre` until play moves. */
let own = {};
/** The key of the monster's move that is followed. */
let followed = null;
let shown, turn, focus, toured, tour;
const fingers = new Map();
let isDragging = false;

const theMap = () => document.querySelector("#stage [data-focus]");
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const roomsOf = (standie) => JSON.parse(standie.dataset.path);

/** Along x and along y, the lowest and highest that these rooms reach. */
function spansOf(rooms) {
  const along = (axis) => rooms.map((room) => room[axis] * CELL);
  return [0, 1].map((axis) => [Math.min(...along(axis)), Math.max(...along(axis)) + CELL]);
}

/** Set the window. Gives whether it shows every monster's move. */
function frame() {
  const map = theMap();
  const { width, height } = map?.getBoundingClientRect() ?? {};
  if (!width || !height) return true;
  const pixels = [width, height];
  const [x, y, across, down] = JSON.parse(map.dataset.frame);
  const whole = [[x, x + across], [y, y + down]];
  const toFit = (spans) => Math.min(...spans.map(([low, high], axis) => pixels[axis] / (high - low)));
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize) / CELL;
  const readable = Math.min(READABLE_REM * rem, Math.max(width, height) / AROUND);
  const here = [JSON.parse(map.dataset.focus)];
  const movers = [...map.querySelectorAll("[data-path]")];
  const mover = movers.find((standie) => standie.dataset.once === followed);
  const everything = spansOf([...here, ...movers.flatMap(roomsOf)]);
  const wanted = mover ? spansOf(roomsOf(mover)) : spansOf(here);
  const usual = Math.min(readable, mover ? toFit(wanted) : Infinity);
  const scale = Math.max(toFit(whole), Math.min(own.scale ?? usual, LARGEST_REM * rem));
  const centre = whole.map(([low, high], axis) => {
    const half = pixels[axis] / scale / 2;
    const at = own.centre?.[axis] ?? (wanted[axis][0] + wanted[axis][1]) / 2;
    return high - low <= 2 * half ? (low + high) / 2 : clamp(at, low + half, high - half);
  });
  const corner = centre.map((at, axis) => at - pixels[axis] / scale / 2);
  map.setAttribute("viewBox", [...corner, width / scale, height / scale].join(" "));
  map.parentElement.querySelector(".zoom").hidden = toFit(whole) >= readable && !own.scale;
  for (const line of document.querySelectorAll("[data-move]")) {
    line.classList.toggle("followed", line.dataset.move === followed);
  }
  shown = { scale, centre };
  return everything.every(([low, high], axis) => low >= corner[axis] && high <= corner[axis] + pixels[axis] / scale);
}

function follow(key) {
  beforeChange();
  followed = key;
  own = {};
  frame();
}

/** Show each move in turn, and then the next player. */
function goOnTour([key = null, ...rest]) {
  follow(key);
  if (key) tour = setTimeout(goOnTour, TOUR_MS, rest);
}

function update() {
  const keys = [...document.querySelectorAll(".moves:not([hidden]) [data-move]")].map((line) => line.dataset.move);
  const now = { turn: asked().turn, focus: theMap()?.dataset.focus };
  if (now.turn !== turn) own = {};
  if (now.focus !== focus) own.centre = null;
  ({ turn, focus } = now);
  if (!keys.includes(followed)) {
    followed = null;
    clearTimeout(tour);
  }
  const showsAll = frame();
  if (keys[0] && keys[0] !== toured && !showsAll && document.body.dataset.via === "table") goOnTour(keys);
  toured = keys[0];
}

function steer({ by = 1, dx = 0, dy = 0 }) {
  clearTimeout(tour);
  const [x, y] = shown.centre;
  own = { scale: shown.scale * by, centre: [x - dx / shown.scale, y - dy / shown.scale] };
  frame();
}

const isOnTheMap = (target) => theMap()?.contains(target);
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

document.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) {
    fingers.clear();
    isDragging = false;
  }
  if (isOnTheMap(event.target)) fingers.set(event.pointerId, event);
});
document.addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last || !(isDragging ||= apart(event, last) > DRAG_PX)) return;
  const other = [...fingers.values()].find((finger) => finger !== last);
  fingers.set(event.pointerId, event);
  const [dx, dy] = ["clientX", "clientY"].map((axis) => (event[axis] - last[axis]) / fingers.size);
  steer({ by: other ? apart(event, other) / Math.max(1, apart(last, other)) : 1, dx, dy });
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, ({ pointerId }) => fingers.delete(pointerId));

// A drag that ends on a room is no tap on it.
addEventListener("click", (event) => isDragging && isOnTheMap(event.target) && event.stopImmediatePropagation(), true);
addEventListener("click", ({ target }) => {
  const { zoom, move } = target.closest("[data-zoom], [data-move]")?.dataset ?? {};
  if (zoom) steer({ by: Number(zoom) });
  else if (move) {
    clearTimeout(tour);
    follow(move === followed ? null : move);
  } else update(); // The checklist may have been put away.
});
document.getElementById("stage").addEventListener(
  "wheel",
  (event) => {
    if (!isOnTheMap(event.target) || !(event.ctrlKey || document.body.dataset.via === "table")) return;
    event.preventDefault();
    steer({ by: event.deltaY < 0 ? 1.15 : 1 / 1.15 });
  },
  { passive: false },
);
document.addEventListener("update", update);
addEventListener("resize", update);
