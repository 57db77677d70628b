// What only the table screen has: the buttons' highlight, their keys, and letters for a screen with no keyboard.
import { inTurn } from "./commands.js";
import { post, revision } from "./link.js";
import { close } from "./panels.js";
import { asked } from "./prompt.js";
import { beforeChange, CONTROLS, SETTLE_MS } from "./steady.js";

const KEYS = {
  ArrowLeft: "previous", ArrowUp: "previous", ArrowRight: "next", ArrowDown: "next", Enter: "ok", Backspace: "undo",
};
const keys = document.getElementById("keys");
const dialog = document.getElementById("sheet");
let field = null;
let cursor;
let usesKeys = false;
let isPointing = false;
let tabbedTo = null;
let question = { key: asked().question, at: -Infinity };

/** What OK would take is shown once there is an OK to press: the four buttons, or a keyboard that has been used. */
function highlight() {
  const { highlight: wanted, cursor: now, buttons } = document.querySelector("[data-highlight]")?.dataset ?? {};
  if (now && now !== cursor) close(); // A panel that was left open must not hide what the buttons do.
  cursor = now;
  if (asked().question !== question.key) question = { key: asked().question, at: performance.now() };
  const isShown = !tabbedTo?.isConnected && (usesKeys || Boolean(now) || buttons !== undefined);
  for (const element of document.querySelectorAll(":is([data-do], [data-entry]):not(dialog *)")) {
    const isIt = isShown && (element.dataset.entry ?? element.dataset.do) === wanted;
    element.classList.toggle("highlight", isIt);
    if (isIt) element.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("update", highlight);
addEventListener("pointermove", ({ pointerType, movementX }) => {
  if (pointerType === "mouse" && movementX) document.documentElement.classList.add("pointing");
});

/** Enter is OK, except in a field, or on a control that the keyboard has reached, which then has the only highlight. */
function onKey(event) {
  const button = KEYS[event.key];
  isPointing = false;
  const isOwnKey = event.target.matches("input, select, textarea") || (button === "ok" && event.target === tabbedTo);
  if (!button || isOwnKey || dialog.open || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.repeat && button !== "previous" && button !== "next") return;
  const wasShown = Boolean(cursor || document.querySelector(".highlight"));
  usesKeys = true;
  document.activeElement.blur();
  highlight();
  if (button === "ok" && (!wasShown || event.timeStamp - question.at < SETTLE_MS)) return;
  const press = button === "ok" ? { button, revision: revision() } : { button };
  inTurn(() => post("/api/press", press));
}

addEventListener("keydown", onKey, true);
addEventListener("pointerdown", () => (isPointing = true), true);
for (const type of ["focusin", "focusout"]) {
  addEventListener(type, ({ target }) => {
    tabbedTo = type === "focusin" && !isPointing && target.matches(CONTROLS) ? target : null;
    if (tabbedTo) highlight();
  });
}

function offerKeys(target) {
  if (target !== field) beforeChange({ isAskedFor: true });
  field = target;
  keys.hidden = !field;
  if (!field) return;
  (dialog.open ? dialog : document.querySelector("main")).append(keys);
  field.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target, pointerType }) => {
  const wantsKeys = pointerType === "touch" && target.matches('[type="text"], [type="search"]');
  if (!keys.contains(target)) offerKeys(wantsKeys ? target : null);
});
document.addEventListener("update", () => field?.isConnected || offerKeys(null));
keys.addEventListener("mousedown", (event) => event.preventDefault());
keys.addEventListener("click", ({ target }) => {
  const { type: key, command } = target.closest("button")?.dataset ?? {};
  if (command === "accents") keys.classList.toggle("accented");
  if (command === "enter") {
    const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true });
    if (field.matches("[data-filter], [data-typed], .inline input")) field.dispatchEvent(enter);
    offerKeys(null);
  }
  if (key === undefined) return;
  keys.classList.remove("accented");
  const typed = key ? field.value + (field.value ? key : key.toUpperCase()) : field.value.slice(0, -1);
  field.value = field.maxLength < 0 ? typed : typed.slice(0, field.maxLength);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
