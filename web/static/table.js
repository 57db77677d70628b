// What only the table screen has: the buttons' highlight, their keys, and letters for a screen with no keyboard.
import { post } from "./link.js";
import { close } from "./panels.js";

const KEYS = { ArrowLeft: "previous", ArrowUp: "previous", ArrowRight: "next", ArrowDown: "next", Enter: "ok", Backspace: "undo" };
const keys = document.getElementById("keys");
const dialog = document.getElementById("sheet");
let field = null;
let cursor;

function highlight() {
  const { highlight: wanted, cursor: now } = document.querySelector("[data-highlight]")?.dataset ?? {};
  if (now && now !== cursor) close(); // A panel that was left open must not hide what the buttons do.
  cursor = now;
  for (const element of document.querySelectorAll("main :is([data-do], [data-entry]), #head [data-entry]")) {
    const isIt = (element.dataset.entry ?? element.dataset.do) === wanted;
    element.classList.toggle("highlight", isIt);
    if (isIt && element.closest(".choices")) element.scrollIntoView({ block: "nearest" });
  }
}

/** The buttons cannot scroll a list, so one that is too long gets smaller type. */
function fitLists() {
  for (const list of document.querySelectorAll(".news, .moves")) {
    for (const scale of [1, 0.92, 0.84, 0.76, 0.68]) {
      list.style.setProperty("--fit", scale);
      if (list.scrollHeight <= list.clientHeight) break;
    }
  }
}

document.addEventListener("update", highlight);
document.addEventListener("update", fitLists);
addEventListener("resize", fitLists);
addEventListener("pointermove", ({ pointerType, movementX }) => {
  if (pointerType === "mouse" && movementX) document.documentElement.classList.add("pointing");
});

document.addEventListener("keydown", (event) => {
  const button = KEYS[event.key];
  const isOwnKey = event.target.matches("input, select") || (button === "ok" && event.target.matches("button:focus-visible"));
  if (!button || isOwnKey || dialog.open || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.repeat && button !== "previous" && button !== "next") return;
  document.activeElement.blur();
  post("/api/press", { button });
});

function offerKeys(target) {
  field = target;
  keys.hidden = !field;
  if (!field) return;
  (dialog.open ? dialog : document.querySelector("main")).append(keys);
  field.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target, pointerType }) => {
  if (!keys.contains(target)) offerKeys(pointerType === "touch" && target.matches('[type="text"], [type="search"]') ? target : null);
});
document.addEventListener("update", () => field?.isConnected || offerKeys(null));
keys.addEventListener("mousedown", (event) => event.preventDefault());
keys.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-type]")?.dataset.type;
  if (key === undefined) return;
  const typed = key ? field.value + (field.value ? key : key.toUpperCase()) : field.value.slice(0, -1);
  field.value = field.maxLength < 0 ? typed : typed.slice(0, field.maxLength);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
