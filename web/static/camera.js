// The camera panel: a live view with what is detected, the tray area to drag, advice, and the calibration.
import { pause, post } from "./link.js";

const PAUSE_MS = 400;
const LEAST = 0.1;

function place(element, [left, top, right, bottom]) {
  const percent = (fraction) => `${fraction * 100}%`;
  const [width, height] = [percent(right - left), percent(bottom - top)];
  Object.assign(element.style, { left: percent(left), top: percent(top), width, height });
  return element;
}

const make = (tag, textContent, className = "") =>
  Object.assign(document.createElement(tag), { textContent, className });

export async function watch(root) {
  const [picture, area, marks, advice] = ["img", ".area", ".marks", ".advice"].map((part) => root.querySelector(part));
  let corner = null;

  function dragged({ clientX, clientY }) {
    const box = picture.getBoundingClientRect();
    const within = (fraction) => Math.min(1, Math.max(0, fraction));
    const [x, y] = [within((clientX - box.x) / box.width), within((clientY - box.y) / box.height)];
    corner ??= [x, y];
    return [Math.min(x, corner[0]), Math.min(y, corner[1]), Math.max(x, corner[0]), Math.max(y, corner[1])];
  }
  picture.onpointerdown = (event) => {
    picture.setPointerCapture(event.pointerId);
    dragged(event);
  };
  picture.onpointermove = (event) => corner && place(area, dragged(event));
  picture.onpointercancel = () => (corner = null);
  picture.onpointerup = (event) => {
    const box = dragged(event);
    corner = null;
    if (Math.min(box[2] - box[0], box[3] - box[1]) > LEAST) post("/api/camera/area", { area: box });
  };

  while (root.isConnected) {
    const url = `/api/camera${root.querySelector("details[open]") ? "?calibrating=1" : ""}`;
    const look = document.hidden ? null : await fetch(url).then((reply) => reply.json()).catch(() => null);
    root.classList.toggle("seeing", Boolean(look?.picture));
    if (look?.picture) {
      picture.src = look.picture;
      if (!corner) place(area, look.area ?? [0, 0, 1, 1]);
      marks.replaceChildren(...look.dice.map((die) => place(make("b", die.text + (die.sure ? "" : "?")), die.box)));
      advice.replaceChildren(...look.advice.map(({ text }) => make("li", text, "note warn")));
      for (const button of root.querySelectorAll("[data-colour]")) {
        button.ariaPressed = look.calibrated.includes(button.dataset.colour);
      }
    }
    await pause(PAUSE_MS);
  }
}
