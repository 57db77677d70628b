// Commands go out in the order in which they were tapped, and each is followed until it is known whether it counted.
import { connect, exchange, JSON_POST, owner, pause, PATIENCE_MS } from "./link.js";
import { isSaying, moveOn, say, texts } from "./messages.js";

const TRIES_MS = [3000, 6000, 12000];
const TOO_OLD_MS = 15000; // A tap that has waited this long, behind another or in a locked phone, is no longer meant.

let queue = Promise.resolve();

/** The ids of commands whose fate is not known, which outlast a reload. */
const open = new Set(JSON.parse(sessionStorage.getItem("open") ?? "[]"));

function note(id, isOpen) {
  open[isOpen ? "add" : "delete"](id);
  sessionStorage.setItem("open", JSON.stringify([...open]));
}

/** Run `task` after everything that was tapped before it. */
export function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/** Ask until the table says whether the command counted. If it has not, it never will. */
async function findOut(id) {
  for (;;) {
    const reply = await exchange("/api/withdrawals", { ...JSON_POST, body: JSON.stringify({ id }) });
    if (reply?.ok) {
      const { counted, revision } = JSON.parse(reply.text);
      note(id, false);
      say(counted ? texts.counted : texts.unsent, counted);
      return counted ? revision : null;
    }
    say(texts.unsure);
    await pause(1000);
  }
}

async function deliver(command, isMeant) {
  const slow = setTimeout(() => say(texts.unsure), PATIENCE_MS);
  note(command.id, true);
  let reply = null;
  for (const patience of TRIES_MS) {
    reply = await exchange("/api/commands", { ...JSON_POST, body: JSON.stringify(command), patience });
    if (reply) break;
    await pause(300);
    if (!isMeant()) break;
  }
  clearTimeout(slow);
  if (!reply) {
    connect();
    return findOut(command.id);
  }
  note(command.id, false);
  if (!reply.ok) say(reply.refusal);
  else if (isSaying(texts.unsure)) say("");
  return reply.ok ? JSON.parse(reply.text).revision : null;
}

/** Send a command that was tapped at revision `seen`. Gives a revision that has it, or null if it did not count. */
export function send(command, seen) {
  // The id makes trying again safe. crypto.randomUUID is not there on plain HTTP.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const envelope = { id, revision: seen, via: document.body.dataset.via, who: owner() };
  const tappedAt = Date.now();
  const isMeant = () => Date.now() - tappedAt < TOO_OLD_MS;
  moveOn();
  return inTurn(() => {
    if (isMeant()) return deliver({ ...command, ...envelope }, isMeant);
    say(texts.unsent);
    return null;
  });
}

for (const id of [...open]) inTurn(() => findOut(id));
