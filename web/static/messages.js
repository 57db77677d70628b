// The line that tells this device's user what became of something.
import { beforeChange } from "./steady.js";

const SHOWN_MS = 7000;
const READ_MS = 2500;
const toast = document.getElementById("toast");
const offline = document.getElementById("offline");

/** The scripts' sentences, in the page's language. */
export const texts = document.getElementById("texts").dataset;

let timer, saidAt;

/** An empty text takes the message away. One about a tap that may be missing stays until then. */
export function say(text, isGood = false) {
  if (!text && toast.hidden) return;
  beforeChange();
  toast.firstElementChild.textContent = text;
  toast.classList.toggle("good", isGood);
  toast.hidden = !text;
  saidAt = performance.now();
  clearTimeout(timer);
  if (![texts.unsent, texts.unsure].includes(text)) timer = setTimeout(say, SHOWN_MS, "");
}

export const isSaying = (text) => !toast.hidden && toast.firstElementChild.textContent === text;

/** Take away a message that there has been time to read. */
export const moveOn = () => performance.now() - saidAt > READ_MS && !isSaying(texts.unsure) && say("");

/** An open panel covers the page, so messages go inside it. */
export function raiseMessages() {
  (document.querySelector("dialog[open]") ?? document.body).append(offline, toast, document.getElementById("upload"));
}

export function setOffline(isOffline) {
  offline.hidden = !isOffline;
  document.body.dataset.link = isOffline ? "offline" : "live";
}
