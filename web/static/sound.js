// Tunes, and on the table screen speech: an element with data-say="KEY" is said once, by its data-words or its text.
import { connect, pause } from "./link.js";
import { isSaying, say, texts } from "./messages.js";
import { hasSound, remember } from "./preferences.js";

const TUNES = {
  your_turn: [7, 12],
  game_won: [0, 4, 7, 12, 7, 12, 12],
  level_ten: [0, 4, 7, 12],
  boss_appeared: [-17, -16, -17, -16, -11],
  died: [-5, -6, -7, -12],
  monsters_won: [-5, -8, -11, -14, -17],
};
const WAKING_MS = 1000;
const isTable = document.body.dataset.via === "table";
const said = new Set();

let context;

/** The one audio context. Made outside a tap, it stays suspended until `wake` is called within one. */
export const audio = () => (context ??= new AudioContext());

async function wake() {
  if (!hasSound()) return false;
  if (audio().state !== "running") await Promise.race([audio().resume().catch(() => {}), pause(WAKING_MS)]);
  return audio().state === "running";
}

export function toggleSound() {
  remember("sound", hasSound() ? "off" : "on");
  window.speechSynthesis?.cancel();
  connect();
  play("level_ten");
}

export async function play(tune) {
  if (!TUNES[tune] || !(await wake())) return;
  TUNES[tune].forEach((semitones, place) => {
    const at = context.currentTime + place * 0.17;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: 440 * 2 ** (semitones / 12) });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.4, at).exponentialRampToValueAtTime(0.01, at + 0.4);
    tone.connect(volume).connect(context.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  });
}

/** Only a voice of the page's language will do, and only one on this device, as the table has no internet. */
function speak(words) {
  const { lang } = document.documentElement;
  const willDo = (voice) => voice.localService && voice.lang.split(/[-_]/)[0] === lang;
  const voices = speechSynthesis.getVoices().filter(willDo);
  const voice = voices.find((voice) => voice.default) ?? voices[0];
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: voice.lang, voice }));
}

/** What has been marked for saying since the last call. */
function unsaid() {
  return [...document.querySelectorAll("[data-say]")].flatMap(({ dataset, textContent }) => {
    if (said.has(dataset.say)) return [];
    said.add(dataset.say);
    return (dataset.words ?? textContent).replace(/\s+/g, " ").trim();
  });
}

if (isTable && window.speechSynthesis) {
  unsaid();
  speechSynthesis.getVoices(); // Some browsers only begin to load them now.
  document.addEventListener("update", () => unsaid().filter(hasSound).forEach(speak));
}
for (const type of ["click", "keydown"]) {
  addEventListener(type, async () => (await wake()) && isSaying(texts.tapForSound) && say(""), true);
}
// A table screen may never be tapped again after a reload, so it says that it needs to be.
if (isTable && hasSound()) wake().then((isAwake) => isAwake || say(texts.tapForSound));
