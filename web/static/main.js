// What a tap does. The markup says which: data-do sends a command, data-open a panel, data-post any other request,
// data-press one of the four buttons, and data-act something that stays on this device.
import { endMoment, hasSound, toggleSound } from "./effects.js";
import { commandOf } from "./forms.js";
import { connect, owner, post, request, revision, say, send } from "./link.js";
import * as panels from "./panels.js";

const DOUBLE_MS = 350;
const DOUBLE_PX = 24;
const REPEATABLE = ["adjust", "equip", "play_card", "roll", "undo", "redo"];
const TAPPABLE = "[data-do], [data-open], [data-post], [data-press], [data-act]";
const { body } = document;

let lastAnswer = {};
let touched = null;
let actingFor = null;
let askedKey = null;
let dismissed = JSON.parse(localStorage.getItem("dismissed") ?? "[]");

const remember = (name, value) => (document.cookie = `${name}=${value}; path=/; max-age=31536000; samesite=lax`);
const shownRevision = (element) => Number(element.closest("dialog")?.dataset.revision ?? revision());

const ACTS = {
  back: panels.back,
  close: panels.close,
  hush: () => say(""),
  act: () => (actingFor = askedKey),
  calm: endMoment,
  sound: toggleSound,
  dismiss: (button) => dismissed.push(button.closest("[data-notice]").dataset.notice),
  language({ dataset }) {
    remember("language", dataset.value);
    location.reload();
  },
  be({ dataset }) {
    remember("colour", (body.dataset.me = dataset.value));
    panels.close();
    connect();
  },
};

/** Show what this device alone knows: whose prompts it may answer, what it has dismissed, and its sound. */
function showOwnState() {
  const asked = document.querySelector(".prompt").dataset;
  const key = `${asked.turn} ${asked.for}`;
  const isMine = !asked.for || [asked.for, "all"].includes(body.dataset.me) || body.dataset.via === "table";
  if (key !== askedKey && askedKey && asked.for === body.dataset.me && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(80);
    scrollTo(0, 0);
  }
  askedKey = key;
  if (actingFor && !actingFor.startsWith(`${asked.turn} `)) actingFor = null;
  body.classList.toggle("watching", !isMine && actingFor !== key);

  const notices = [...document.querySelectorAll("[data-notice]")];
  dismissed = dismissed.filter((key) => notices.some((notice) => notice.dataset.notice === key));
  localStorage.setItem("dismissed", JSON.stringify(dismissed));
  for (const notice of notices) notice.hidden = dismissed.includes(notice.dataset.notice);
  for (const button of document.querySelectorAll('[data-act="sound"]')) button.ariaPressed = hasSound();
}

async function submit(element, command, seen) {
  if (command.type === "play_card") command.player = owner();
  const after = element.closest("dialog") && (element.closest("[data-after]")?.dataset.after ?? "back");
  const panel = panels.top();
  element.classList.add("sending");
  const isTaken = await send(command, seen);
  element.classList.remove("sending");
  if (!isTaken || panel !== panels.top()) return;
  if (after === "stay") element.closest("form")?.reset();
  else if (after) panels[after]();
}

async function tap(element) {
  const { dataset } = element;
  if (dataset.open) return panels.open(dataset.open);
  if (dataset.press) return post("/api/press", { button: dataset.press });
  if (dataset.act) {
    ACTS[dataset.act](element);
    return showOwnState();
  }
  if (dataset.post) {
    const reply = await post(dataset.post, JSON.parse(dataset.body ?? "{}"), { method: dataset.method ?? "POST" });
    return reply && "reload" in dataset && location.reload();
  }
  const seen = touched?.element === element ? touched.seen : shownRevision(element);
  return submit(element, commandOf(element, element.form), seen);
}

// What counts is what the page showed when the finger came down.
document.addEventListener("pointerdown", ({ target }) => {
  const element = target.closest(TAPPABLE);
  touched = element && { element, seen: shownRevision(element) };
});

document.addEventListener("click", (event) => {
  // The next question appears under the finger faster than a doubled tap ends, and must not be answered by it.
  const distance = Math.hypot(event.clientX - lastAnswer.x, event.clientY - lastAnswer.y);
  if (event.timeStamp - lastAnswer.at < DOUBLE_MS && distance < DOUBLE_PX) return event.preventDefault();
  const element = event.target.closest(TAPPABLE);
  const isAnswer = element?.dataset.do ? !REPEATABLE.includes(commandOf(element).type) : event.target.closest("form button");
  lastAnswer = isAnswer ? { at: event.timeStamp, x: event.clientX, y: event.clientY } : {};
  if (element) {
    event.preventDefault();
    tap(element);
  }
  touched = null;
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches('[role="button"]') || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  tap(event.target);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const command = commandOf(null, form);
  if (command.players?.length < 2) return say(form.querySelector("[data-too-few]").dataset.tooFew);
  submit(event.submitter ?? form, command, shownRevision(form));
});

/** Import a box or a game, and list where it disagrees with our box. */
document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.import || !target.files.length) return;
  const reply = await request(target.dataset.import, { method: "POST", body: target.files[0], patience: 120000 });
  target.value = "";
  if (!reply) return;
  say(target.dataset.done, true);
  const list = document.getElementById("conflicts");
  const rows = (await reply.json()).conflicts.map(({ text, command }) => {
    const row = list.querySelector("template").content.cloneNode(true);
    row.querySelector("span").textContent = text;
    row.querySelector("button").dataset.do = JSON.stringify(command);
    row.querySelector("button").onclick = ({ currentTarget }) => (currentTarget.ariaPressed = true);
    return row;
  });
  list.querySelector("ul").replaceChildren(...rows);
  list.hidden = !rows.length;
  list.scrollIntoView({ block: "nearest" });
});

document.addEventListener("update", showOwnState);
document.addEventListener("panel", async () => {
  showOwnState();
  const eye = document.querySelector("#eye:not([data-watched])");
  if (!eye) return;
  eye.dataset.watched = "";
  (await import("./camera.js")).watch(eye);
});

if (body.dataset.via === "table") await import("./table.js");
showOwnState();
connect();
