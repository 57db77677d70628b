// What moves or sounds: great moments, the monsters' walks, the countdown and the turn clock.
import { revision } from "./link.js";
import { play } from "./sound.js";
import { beforeChange } from "./steady.js";

const MOMENT_MS = 4000;
const STEP_MS = 450;
const overlay = document.getElementById("moment");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const walked = new Set(movers().map((standie) => standie.dataset.once));
let seen = revision();
let celebrated;
let began = { turn: 0, prompt: 0 };
let moment;

function movers() {
  return [...document.querySelectorAll("[data-path]")];
}

export function endMoment() {
  if (overlay.classList.contains("playing")) beforeChange();
  overlay.classList.remove("playing");
}

function celebrate(element) {
  celebrated = element.dataset.made;
  overlay.classList.add("playing");
  clearTimeout(moment);
  moment = setTimeout(endMoment, MOMENT_MS);
  play(element.dataset.sound);
}

function walk(standie) {
  walked.add(standie.dataset.once);
  const rooms = JSON.parse(standie.dataset.path);
  const [endX, endY] = rooms.at(-1);
  const translate = rooms.map(([x, y]) => `${(x - endX) * 100}px ${(y - endY) * 100}px`);
  const timing = { duration: STEP_MS * (rooms.length - 1), delay: STEP_MS, fill: "backwards" };
  if (!calm.matches) standie.animate({ translate, easing: "ease-in-out" }, timing);
}

function tick() {
  const since = (what) => (performance.now() - began[what]) / 1000;
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const left = Math.ceil(clock.dataset.clock - since("turn"));
    const seconds = Math.abs(left);
    clock.textContent = `${left < 0 ? "+" : ""}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("late", left < 0);
  }
  for (const bar of document.querySelectorAll("[data-countdown]")) {
    const left = Math.max(0, bar.dataset.countdown - since("prompt"));
    bar.style.setProperty("--left", calm.matches ? Math.sign(left) : left / bar.dataset.countdown);
    bar.dataset.left = left.toFixed(1);
    bar.classList.toggle("done", !left);
  }
}

document.addEventListener("update", ({ detail: ages }) => {
  began = { turn: performance.now() - ages.turn * 1000, prompt: performance.now() - ages.prompt * 1000 };
  for (const standie of movers()) if (!walked.has(standie.dataset.once)) walk(standie);
  const great = overlay.firstElementChild;
  if (Number(great?.dataset.made) > seen) celebrate(great);
  else if (great?.dataset.made !== celebrated) endMoment();
  seen = revision();
  tick();
});
setInterval(tick, 100);
