// The page's link to the table: one stream in, and commands out in the order they were tapped.
import { morph } from "./morph.js";

const QUIET_MS = 12000; // A link can die without a word, so a silent stream is opened anew.
const PATIENCE_MS = 2500;
const TRIES = 3;
const { body } = document;
const offline = document.getElementById("offline");
const toast = document.getElementById("toast");

let source, quiet, doubt, toastTimer, saidAt;
let sending = Promise.resolve();

export const revision = () => Number(body.dataset.revision);

/** The colour of the player whose phone this is, if they are in this game. */
export const owner = () => document.querySelector("[data-owner]")?.dataset.owner || null;

/** (Re)open the stream. Each event ends in an "update" event on the document. */
export function connect() {
  source?.close();
  clearTimeout(quiet);
  if (document.hidden) return;
  doubt ??= setTimeout(() => setOffline(true), PATIENCE_MS);
  quiet = setTimeout(connect, PATIENCE_MS * 2);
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
  for (const [id, html] of Object.entries(parts)) morph(document.getElementById(id), html);
  body.dataset.revision = revision;
  document.dispatchEvent(new CustomEvent("update", { detail: ages }));
}

/** An open panel covers the page, so messages go inside it. */
export function raiseMessages() {
  (document.querySelector("dialog[open]") ?? body).append(offline, toast);
}

function setOffline(isOffline) {
  offline.hidden = !isOffline;
  body.dataset.link = isOffline ? "offline" : "live";
}

export function say(text, isGood = false) {
  toast.firstElementChild.textContent = text;
  toast.classList.toggle("good", isGood);
  toast.hidden = !text;
  saidAt = performance.now();
  clearTimeout(toastTimer);
  if (text !== toast.dataset.unsent) toastTimer = setTimeout(() => (toast.hidden = true), 7000);
}

/** The reply, or null once the user has been told why there is none. */
export async function request(url, { tries = 1, patience = PATIENCE_MS * 4, ...options } = {}) {
  for (let attempt = 1; attempt <= tries; attempt++) {
    const reply = await fetch(url, { ...options, signal: AbortSignal.timeout(patience) }).catch(() => null);
    if (reply?.ok || reply?.status === 410) return reply;
    if (reply) {
      const refusal = await reply.json().catch(() => null);
      say(refusal?.error?.message ?? reply.statusText);
      return null;
    }
    if (attempt < tries) await new Promise((resolve) => setTimeout(resolve, 400));
  }
  say(toast.dataset.unsent);
  connect();
  return null;
}

export function post(url, data = {}, options = {}) {
  const headers = { "Content-Type": "application/json", Prefer: "return=minimal" };
  const reply = sending.then(() => request(url, { method: "POST", headers, body: JSON.stringify(data), ...options }));
  sending = reply;
  return reply;
}

/** Send a command that was tapped at revision `seen`. Its id makes trying again safe. True if it was taken. */
export async function send(command, seen) {
  // crypto.randomUUID is not there on plain HTTP.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const envelope = { id, revision: seen, via: body.dataset.via, who: owner() };
  if (performance.now() - saidAt > PATIENCE_MS) say("");
  const slow = setTimeout(connect, PATIENCE_MS);
  const reply = await post("/api/commands", { ...command, ...envelope }, { tries: TRIES });
  clearTimeout(slow);
  const now = (await reply?.json())?.revision ?? 0;
  setTimeout(() => revision() < now && connect(), PATIENCE_MS);
  return Boolean(reply);
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => setOffline(true));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
