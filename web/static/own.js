// What this device alone knows: whose prompts it may answer, what it has dismissed, and its sound.
import { owner } from "./link.js";
import { hasSound } from "./preferences.js";
import { asked } from "./prompt.js";
import { play } from "./sound.js";

const { body } = document;

let actingFor = null;
let askedKey = null;
let fightFor = null;
let dismissed = JSON.parse(localStorage.getItem("dismissed") ?? "[]");

export const actForOther = () => (actingFor = askedKey);
export const dismiss = (button) => dismissed.push(button.closest("[data-notice]").dataset.notice);

/** This phone's player is wanted. An iPhone cannot buzz, so the page also pulses, and chimes if it has sound. */
function call() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  play("your_turn");
  scrollTo(0, 0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    document.querySelector("main").animate({ opacity: [1, 0.4, 1] }, { duration: 450, iterations: 2 });
  }
}

export function showOwnState() {
  const { turn, for: player } = asked();
  const key = `${turn} ${player}`;
  const isMine = !player || [player, "all"].includes(body.dataset.me) || body.dataset.via === "table";
  if (askedKey && key !== askedKey && player && player === body.dataset.me) call();
  askedKey = key;
  const fight = document.querySelector("#fight > *") && `${turn} ${owner()}`;
  if (fight && fight !== fightFor) scrollTo(0, 0); // That is where its totals and cards are.
  fightFor = fight;
  if (actingFor && !actingFor.startsWith(`${turn} `)) actingFor = null;
  body.classList.toggle("watching", !isMine && actingFor !== key);

  const notices = [...document.querySelectorAll("[data-notice]")];
  dismissed = dismissed.filter((key) => notices.some((notice) => notice.dataset.notice === key));
  localStorage.setItem("dismissed", JSON.stringify(dismissed));
  for (const notice of notices) notice.hidden = dismissed.includes(notice.dataset.notice);
  for (const button of document.querySelectorAll('[data-act="sound"]')) button.ariaPressed = hasSound();
}

for (const event of ["update", "panel"]) document.addEventListener(event, showOwnState);
