// Importing a box or a game; and on the kiosk, which has nowhere to keep files, pointing to a phone.
import { request } from "./link.js";
import { say, texts } from "./messages.js";
import { once } from "./pending.js";
import { beforeChange } from "./steady.js";

const UPLOAD_MS = 300000;
const LARGEST_UPLOAD = 250e6; // The server names its limits up to here. Past it, it would only hang up.

/** Post the file that was chosen in `field`. The reply, or null once the user has been told why there is none. */
export async function upload(field, url) {
  const [file] = field.files;
  let reply = null;
  if (file.size > LARGEST_UPLOAD) say(texts.tooLarge);
  else {
    const task = async () => (reply = await request(url, { method: "POST", body: file, patience: UPLOAD_MS }));
    await once(field.closest("label") ?? field, task);
  }
  field.value = "";
  return reply;
}

function listConflicts(conflicts) {
  const list = document.getElementById("conflicts");
  const rows = conflicts.map(({ text, command }) => {
    const row = list.querySelector("template").content.cloneNode(true);
    row.querySelector("span").textContent = text;
    row.querySelector("button").dataset.do = JSON.stringify(command);
    row.querySelector("button").onclick = ({ currentTarget }) => (currentTarget.ariaPressed = true);
    return row;
  });
  beforeChange();
  list.querySelector("ul").replaceChildren(...rows);
  list.hidden = !rows.length;
  list.scrollIntoView({ block: "nearest" });
}

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.import || !target.files.length) return;
  const reply = await upload(target, target.dataset.import);
  if (!reply) return;
  const { conflicts } = JSON.parse(reply.text);
  if (!conflicts.length) say(target.dataset.done, true); // Otherwise the list says so, and nothing should cover it.
  if (target.isConnected) listConflicts(conflicts);
});

document.addEventListener("click", (event) => {
  if (location.hash !== "#kiosk" || !event.target.closest('a[download], [type="file"]')) return;
  event.preventDefault();
  say(texts.useAPhone);
});
