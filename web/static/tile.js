// Arrows on a tile's picture. The plain tile's ticks hold their sides, and the field `facts.marks` their places.
import { request } from "./link.js";

const NEAR = 8;
const TURNS = { N: 0, E: 90, S: 180, W: 270 };

/** The arrow whose colour is on show to be corrected, and any arrow that has lost that colour to it. */
let chosen = null;

const tile = () => document.querySelector("[data-arrows-at]");
const marksField = () => tile().querySelector('[name="facts.marks"]');
const ticksOf = (colour) => [...tile().querySelectorAll(`[name="facts.arrow_${colour}"]`)];
const markers = () => [...tile().querySelectorAll(".marker")];

const marks = () => Object.fromEntries(marksField().value.split(" ").filter(Boolean).map((mark) => mark.split(":")));

/** Its side, and its place in hundredths. One that was set by side is put along that side. */
function arrowOf(colour) {
  const tick = ticksOf(colour).find(({ checked }) => checked);
  if (!tick) return null;
  const side = JSON.parse(tick.value);
  const [x, y] = marks()[colour]?.split(",").map(Number) ?? [];
  if ({ N: y < 50, E: x > 50, S: y > 50, W: x < 50 }[side]) return { side, x, y };
  const along = 20 + 12 * markers().findIndex(({ dataset }) => dataset.colour === colour);
  const [across, down] = { N: [along, 11], E: [89, along], S: [along, 89], W: [11, along] }[side];
  return { side, x: across, y: down, isAnywhere: true };
}

function setArrow(colour, arrow) {
  const places = { ...marks(), [colour]: arrow && !arrow.isAnywhere && `${arrow.x},${arrow.y}` };
  marksField().value = Object.entries(places).filter(([, place]) => place).map((mark) => mark.join(":")).join(" ");
  for (const tick of ticksOf(colour)) tick.checked = JSON.parse(tick.value) === arrow?.side;
  ticksOf(colour).find(({ checked }) => checked)?.dispatchEvent(new Event("input", { bubbles: true }));
}

function draw() {
  if (!tile()) return;
  for (const marker of markers()) {
    const { colour } = marker.dataset;
    const arrow = arrowOf(colour);
    marker.setAttribute("display", arrow ? "inline" : "none");
    marker.classList.toggle("chosen", colour === chosen?.colour);
    if (colour === chosen?.colour) marker.classList.toggle("unsure", !chosen.isSure);
    if (!arrow) continue;
    marker.setAttribute("transform", `translate(${arrow.x} ${arrow.y})`);
    marker.querySelector("path").setAttribute("transform", `rotate(${TURNS[arrow.side]})`);
  }
  tile().querySelector("[data-unless-chosen]").hidden = Boolean(chosen);
  tile().querySelector(".recolour").hidden = !chosen;
  for (const button of tile().querySelectorAll(".recolour button")) {
    button.ariaPressed = String(button.dataset.colour === chosen?.colour);
  }
}

/** Taking another arrow's colour is doubtful, and that arrow comes back if this one is then corrected. */
function place(colour, arrow, isSure) {
  const displaced = arrowOf(colour);
  chosen = { colour, displaced, isSure: isSure && (!displaced || Boolean(displaced.isAnywhere)) };
  setArrow(colour, arrow);
}

function recolour(colour) {
  const arrow = arrowOf(chosen.colour);
  if (colour === chosen.colour) return (chosen.isSure = true);
  setArrow(chosen.colour, chosen.displaced);
  chosen = null;
  if (colour) place(colour, arrow, true);
}

async function tapPicture(x, y) {
  const colourNear = (at) =>
    markers().map(({ dataset }) => dataset.colour).find((colour) => {
      const arrow = arrowOf(colour);
      return arrow && !arrow.isAnywhere && Math.hypot(arrow.x - at.x, arrow.y - at.y) < NEAR / 2;
    });
  const from = tile();
  const reply = await request(`${from.dataset.arrowsAt}&x=${x.toFixed(3)}&y=${y.toFixed(3)}`);
  if (!reply?.ok || from !== tile()) return;
  const found = JSON.parse(reply.text);
  const arrow = { side: found.side, x: Math.round(found.x * 100), y: Math.round(found.y * 100) };
  const known = colourNear(arrow);
  if (known) chosen = { colour: known, displaced: null, isSure: true };
  else place(found.colour, arrow, found.sure);
  draw();
}

let taps = Promise.resolve();

document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (!tile()?.contains(target)) return;
  const picture = tile().querySelector("svg");
  if (target.closest(".recolour button")) recolour(target.closest("button").dataset.colour);
  else if (picture.contains(target)) {
    const { left, top, width, height } = picture.getBoundingClientRect();
    const share = (length, whole) => Math.min(1, Math.max(0, length / whole));
    taps = taps.then(() => tapPicture(share(clientX - left, width), share(clientY - top, height)));
  }
  draw();
});
document.addEventListener("change", ({ target }) => {
  if (target.closest(".plain-tile")) chosen = null;
  draw();
});
document.addEventListener("panel", ({ detail }) => {
  if (detail.isNew) chosen = null;
  draw();
});
draw();
