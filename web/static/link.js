// The page's link to the table: one stream in, and requests out.
import { say, setOffline, texts } from "./messages.js";
import { morph } from "./morph.js";
import { beforeChange } from "./steady.js";

const QUIET_MS = 12000; // A link can die without a word, so a silent stream is opened anew.
export const PATIENCE_MS = 2500;
const FIRST_EVENT_MS = { least: 5000, most: 20000 };
export const JSON_POST = { method: "POST", headers: { "Content-Type": "application/json", Prefer: "return=minimal" } };
const { body } = document;

let source, quiet, doubt;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const revision = () => Number(body.dataset.revision);

/** The colour of the player whose phone this is, if they are in this game. */
export const owner = () => document.querySelector("[data-owner]")?.dataset.owner || null;

/** (Re)open the stream. Each event ends in an "update" event on the document. */
export const connect = () => listen(FIRST_EVENT_MS.least);

/** Each new try waits longer, or a table that is only slow would never get to finish its first event. */
function listen(patience) {
  source?.close();
  clearTimeout(quiet);
  if (document.hidden) return;
  doubt ??= setTimeout(() => setOffline(true), PATIENCE_MS);
  quiet = setTimeout(listen, patience, Math.min(patience * 2, FIRST_EVENT_MS.most));
  source = new EventSource(`/live/${body.dataset.via}`);
  source.onmessage = ({ data }) => receive(JSON.parse(data));
  source.onerror = async ({ target }) => {
    doubt ??= setTimeout(() => setOffline(true), PATIENCE_MS / 2);
    if (target.readyState !== EventSource.CLOSED) return;
    // Turned away: if that is for a changed table code, the page itself asks for the new one.
    const reply = await fetch("/api/state", { method: "HEAD" }).catch(() => null);
    if (reply?.status === 401) location.reload();
  };
}

function receive({ revision, ages, parts }) {
  clearTimeout(doubt);
  clearTimeout(quiet);
  doubt = null;
  quiet = setTimeout(connect, QUIET_MS);
  setOffline(false);
  if (Object.keys(parts).length) beforeChange();
  for (const [id, html] of Object.entries(parts)) morph(document.getElementById(id), html);
  body.dataset.revision = revision;
  document.dispatchEvent(new CustomEvent("update", { detail: ages }));
}

/** The table's whole reply: `ok`, `status`, `text`, and the words of a `refusal`. Null if none came in time. */
export async function exchange(url, { patience = PATIENCE_MS * 4, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const reply = await fetch(url, { ...options, signal: giveUp.signal });
    const { ok, status } = reply;
    const text = await reply.text();
    // An error that is not ours comes from something on the way, and says nothing of what the table did.
    return { ok, status, text, refusal: ok || status === 410 ? null : JSON.parse(text).error.message };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** The reply, or null once the user has been told why there is none. What is gone (410) is a reply too.
 *
 * One that `isQuiet` was not the user's doing, so they are not told that it went unanswered.
 */
export async function request(url, { isQuiet = false, ...options } = {}) {
  const reply = await exchange(url, options);
  if (!reply && isQuiet) return null;
  if (reply && !reply.refusal) return reply;
  say(reply?.refusal ?? texts.unanswered);
  if (!reply) connect();
  return null;
}

export const post = (url, data = {}, method = "POST") =>
  request(url, { ...JSON_POST, method, body: JSON.stringify(data) });

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => setOffline(true));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
