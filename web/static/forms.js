// From a tapped button and the fields around it to a command; and lists that are filtered as you type.

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** The command of a button: its own, or else the enclosing `data-base` completed by its form and its own fields. */
export function commandOf(button, form) {
  const own = JSON.parse(button?.dataset.do ?? "{}");
  if (own.type) return own;
  const command = JSON.parse((button ?? form).closest("[data-base]").dataset.base);
  for (const field of form?.elements ?? []) {
    const value = field.name ? valueOf(field, "changes" in form.dataset) : undefined;
    if (value !== undefined) put(command, field.name, value);
  }
  if (command.type === "new_game") command.players = seats(form);
  return { ...command, ...own };
}

/** With `onlyChanges`, what was left alone is left out, so that it cannot overwrite someone else's change. */
function valueOf(field, onlyChanges) {
  if (field.type === "radio" || field.type === "checkbox") {
    if (onlyChanges && field.checked === field.defaultChecked) return undefined;
    const isSwitch = field.type === "checkbox" && !field.name.endsWith("[]");
    return isSwitch ? field.checked : field.checked ? JSON.parse(field.value) : undefined;
  }
  if (field.type === "select-one") {
    return onlyChanges && field.selectedOptions[0].defaultSelected ? undefined : JSON.parse(field.value);
  }
  if ("number" in field.dataset) return field.value ? Number(field.value.replace("−", "-")) : undefined;
  return field.value === field.defaultValue ? undefined : field.value.trim();
}

function put(command, path, value) {
  const [name, inner] = path.split(".");
  if (inner) (command[name] ??= {})[inner] = value;
  else if (name.endsWith("[]")) (command[name.slice(0, -2)] ??= []).push(value);
  else command[name] = value;
}

function seats(form) {
  return [...form.querySelectorAll("[data-seat]:has(:checked)")].map((row) => ({
    colour: row.dataset.seat,
    name: row.querySelector('[type="text"]').value.trim() || null,
  }));
}

/** Seats are listed in the order in which they were ticked, and typing a name ticks its seat. */
function reseat(field, row) {
  const box = row.querySelector('[type="checkbox"]');
  if (field !== box && box.checked) return;
  if (field !== box) box.checked = true;
  const others = [...row.parentNode.children].filter((other) => other !== row);
  // The others move, as moving this row would take the focus from it.
  row.before(...others.filter((other) => other.querySelector(":checked")));
  row.after(...others.filter((other) => !other.querySelector(":checked")));
}

export function filterLists() {
  for (const field of document.querySelectorAll("[data-filter]")) {
    const wanted = fold(field.value);
    for (const entry of field.closest(".picker").querySelectorAll("[data-name]")) {
      entry.hidden = !fold(entry.dataset.name).includes(wanted);
    }
  }
}

document.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-seat]");
  if (row) reseat(target, row);
  filterLists();
});
// Enter in a field only puts the keyboard away where it would have to guess: while the typed text matches entries, or
// if the form has several answers.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input")) return;
  const picker = target.matches("[data-filter]") ? target.closest(".picker") : null;
  const hasMatches = picker?.querySelector("[data-name]:not([hidden])");
  const answers = [...(target.form?.elements ?? [])].filter((field) => field.type === "submit");
  if (!target.form || (!hasMatches && answers.length === 1)) return;
  event.preventDefault();
  target.blur();
});
for (const event of ["update", "panel"]) document.addEventListener(event, filterLists);

// A question that opens at the bottom of a panel is brought into view.
const showQuestion = ({ target }) => target.matches(".confirm[open]") && target.scrollIntoView({ block: "nearest" });
document.addEventListener("toggle", showQuestion, true);
