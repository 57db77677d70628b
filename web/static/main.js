// What a tap does. The markup says which: data-do sends a command, data-open a panel, data-post any other request,
// data-press one of the four buttons, and data-act something that stays on this device.
import "./awake.js";
import { inTurn, send } from "./commands.js";
import { endMoment } from "./effects.js";
import "./files.js";
import "./fit.js";
import { commandOf } from "./forms.js";
import { connect, owner, pause, PATIENCE_MS, post, revision } from "./link.js";
import "./map.js";
import { say } from "./messages.js";
import { openWhatIsDue } from "./opener.js";
import { actForOther, dismiss, showOwnState } from "./own.js";
import * as panels from "./panels.js";
import { once } from "./pending.js";
import "./phone.js";
import { remember } from "./preferences.js";
import "./photos.js";
import "./preview.js";
import { asked } from "./prompt.js";
import { toggleSound } from "./sound.js";
import { ACTIONS } from "./steady.js";

const { body } = document;

/** The last die that was tapped, while it is on its way. */
let rolling = null;

/** The scripts that few pages need, once they have been asked for. */
const scripts = {};

/** A browser remembers that a script did not arrive, so each new try has a new address. */
const keepTrying = (address) => import(address).catch(() => pause(1000).then(() => keepTrying(`${address}?`)));
const load = (address) => (scripts[address] ??= keepTrying(address));

const shownRevision = (element) => Number(element.closest("dialog[open]")?.dataset.revision ?? revision());

const ACTS = {
  amend: (control) => once(control, () => panels.amend(control)),
  back: (control) => once(control, panels.back),
  close: panels.close,
  hush: () => say(""),
  act: actForOther,
  calm: endMoment,
  sound: toggleSound,
  dismiss,
  enlarge: (picture) => picture.classList.toggle("enlarged"),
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

/** A tap is on its way until its result can be seen. If the stream seems stuck, it is opened anew. */
async function untilShown(wanted, control) {
  const stuck = setTimeout(() => revision() < wanted && connect(), PATIENCE_MS);
  const end = Date.now() + PATIENCE_MS * 12;
  while (shownRevision(control) < wanted && Date.now() < end) await pause(10);
  clearTimeout(stuck);
}

/** One's own next die need not wait for the page: it answers the prompt that the die before it leads to. */
async function roll(command, seen, before) {
  const { question, dice } = asked();
  const own = before ? { seen: Math.max(seen, before.seen + 1), left: before.left - 1 } : { seen, left: dice - 1 };
  own.taken = before ? before.taken.then((taken) => taken && send(command, own.seen)) : send(command, seen);
  rolling = Object.assign(own, { question });
  const taken = await own.taken;
  if (taken) await untilShown(taken, body);
  if (rolling === own) rolling = null;
}

function submit(control, command) {
  if (command.type === "play_card") command.player = owner();
  const seen = shownRevision(control);
  if (command.type === "roll" && command.values?.length === 1 && !control.closest("dialog")) {
    const before = rolling?.question === asked().question && rolling.left > 0 ? rolling : null;
    return once(control, () => roll(command, seen, before), { canRun: Boolean(before) });
  }
  const after = control.closest("dialog") && (control.closest("[data-after]")?.dataset.after ?? "back");
  const panel = panels.top();
  async function task() {
    const taken = await send(command, seen);
    if (taken === null) return;
    if (panel === panels.top() && after === "stay") control.closest("form")?.reset();
    else if (panel === panels.top() && after) await panels[after](control);
    await untilShown(taken, control);
  }
  return once(control, task, { canRun: command.type === "adjust" });
}

async function postFor({ dataset }) {
  const reply = dataset.press
    ? await post("/api/press", { button: dataset.press, revision: revision() })
    : await post(dataset.post, JSON.parse(dataset.body ?? "{}"), dataset.method);
  if (reply && "reload" in dataset) location.reload();
  if (reply && "closes" in dataset) panels.close();
}

function tap(control) {
  const { dataset } = control;
  if (dataset.open) return once(control, () => panels.open(dataset.open));
  if (dataset.press || dataset.post) return once(control, () => inTurn(() => postFor(control)));
  if (!dataset.act) return submit(control, commandOf(control, control.form));
  ACTS[dataset.act](control);
  showOwnState();
  openWhatIsDue();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest(ACTIONS);
  if (!control) return;
  event.preventDefault();
  tap(control);
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !["Enter", " "].includes(event.key)) return;
  if (!event.target.matches('button, [role="button"]')) return;
  if (event.repeat) return event.preventDefault();
  if (event.target.matches("button")) return;
  event.preventDefault();
  event.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const command = commandOf(event.submitter, form);
  if (command.players?.length < 2) return say(form.querySelector("[data-too-few]").dataset.tooFew);
  submit(event.submitter ?? form, command);
});

for (const event of ["update", "panel", "nopanel"]) document.addEventListener(event, openWhatIsDue);
document.addEventListener("panel", () => document.querySelector("[data-arrows-at]") && load("./tile.js"));

document.addEventListener("panel", async () => {
  const eye = document.querySelector("#eye:not([data-watched])");
  if (!eye) return;
  eye.dataset.watched = "";
  (await load("./camera.js")).watch(eye);
});

showOwnState();
if (body.dataset.via === "table") load("./table.js").then(connect);
else connect();
