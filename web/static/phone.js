// What only a phone has: catching up on what it slept through, and a word when its colour is on another phone.
import { exchange, revision } from "./link.js";
import { say } from "./messages.js";
import { beforeChange } from "./steady.js";

const SILENCE_MS = 12000; // An open stream says something more often than this.
const SHOWN_MS = 60000;
const box = document.getElementById("missed");

let seen = Number(localStorage.getItem("seen") ?? revision());
let heardAt = -Infinity;
let shownFor = 0;
let { me } = document.body.dataset;

function show(html) {
  beforeChange();
  box.innerHTML = html;
  shownFor = 0;
}

const caughtUp = () => show("");

async function lookForTwin() {
  if (me === document.body.dataset.me) return;
  ({ me } = document.body.dataset);
  const reply = await exchange("/phone/twin");
  const { text } = reply?.ok ? JSON.parse(reply.text) : {};
  if (text) say(text);
}

/** Until the table has answered, `seen` stays, so that the next update asks again. */
async function catchUp() {
  const now = revision();
  const silence = Date.now() - heardAt;
  if (silence > SILENCE_MS && now > seen + 1) {
    const reply = await exchange(`/phone/missed?since=${seen}`);
    if (!reply) return;
    if (reply.ok && reply.text) show(reply.text);
  } else if (box.firstChild && (shownFor += Math.min(silence, SILENCE_MS)) > SHOWN_MS) caughtUp();
  heardAt = Date.now();
  localStorage.setItem("seen", (seen = now));
}

if (box) for (const listener of [catchUp, lookForTwin]) document.addEventListener("update", listener);
box?.addEventListener("click", ({ target }) => target.closest("button") && caughtUp());
document.addEventListener("visibilitychange", () => (heardAt = -Infinity));
addEventListener("offline", () => (heardAt = -Infinity));
