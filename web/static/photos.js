// Photos of cards go to the table one after another, so the next can be taken while the last is on its way.
import { owner, pause, revision } from "./link.js";
import { say, texts } from "./messages.js";

const STALLED_MS = 20000;
const SEARCHING_MS = 180000; // The table may have others' photos to look at first.
const RETRY_MS = 3000;
const TRIES = 10;
const status = document.getElementById("upload");

let queue = Promise.resolve();
let waiting = 0;
let seen = null;

/** With no `share`, the bar only says that something is happening. */
function show(text, share) {
  status.hidden = false;
  status.firstElementChild.textContent = waiting > 1 ? `${text} (+${waiting - 1})` : text;
  if (share === undefined) status.lastElementChild.removeAttribute("value");
  else status.lastElementChild.value = share;
}

/** The refusal, if there is one. Only XMLHttpRequest tells how far an upload has got. */
function send(file, url) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    let timer;
    const giveUpIn = (ms) => (clearTimeout(timer), (timer = setTimeout(() => request.abort(), ms)));
    request.upload.onprogress = ({ loaded, total }) => (giveUpIn(STALLED_MS), show(texts.sendingPhoto, loaded / total));
    request.upload.onload = () => (giveUpIn(SEARCHING_MS), show(texts.searchingPhoto));
    request.onloadend = () => {
      clearTimeout(timer);
      resolve(request.status === 200 ? null : (request.response?.error ?? { message: texts.photoLost }));
    };
    request.open("POST", url);
    request.responseType = "json";
    show(texts.sendingPhoto, 0);
    giveUpIn(STALLED_MS);
    request.send(file);
  });
}

async function deliver(file, url) {
  let refusal = await send(file, url);
  for (let tries = 1; refusal?.code === "photos_waiting" && tries < TRIES; tries++) {
    await pause(RETRY_MS);
    refusal = await send(file, url);
  }
  status.hidden = !--waiting;
  if (refusal) say(refusal.message);
  else document.querySelector(".hand")?.scrollIntoView({ block: "nearest" });
}

function take({ target }) {
  if (!target.dataset.photo || !target.files.length) return;
  const query = new URLSearchParams({ for: target.dataset.photo, revision: seen ?? revision() });
  if (owner()) query.set("who", owner());
  say("");
  for (const file of target.files) {
    if (file.type && !/^image\/|octet-stream/.test(file.type)) say(texts.notAPhoto);
    else if (file.size > Number(target.dataset.limit)) say(texts.tooLarge);
    else {
      waiting++;
      queue = queue.then(() => deliver(file, `/api/photos?${query}`));
    }
  }
  seen = null;
  target.value = "";
}

/** A photo answers the prompt that was up when its button was tapped, and no later one. That button may be gone by the
 * time that it has been taken, and the document then hears nothing of it.
 */
function expect({ target }) {
  if (!target.dataset?.photo) return;
  seen = revision();
  target.addEventListener("change", take);
}

document.addEventListener("click", expect, true);
document.addEventListener("change", take);
