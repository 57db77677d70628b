// From a tapped button and the fields around it to a command.
import "./facts.js";
import { matchesOf } from "./picker.js";

/** The command of a button: its own, or else the enclosing `data-base` completed by its form and its own fields. */
export function commandOf(button, form) {
  const own = JSON.parse(button?.dataset.do ?? "{}");
  if (own.type) return own;
  const command = JSON.parse((button ?? form).closest("[data-base]").dataset.base);
  for (const field of form?.elements ?? []) {
    if (field.checked && field.dataset.defaults) {
      const into = "defaults" in command ? "defaults" : "facts";
      command[into] = { ...JSON.parse(field.dataset.defaults), ...command[into] };
    }
    if (field.name?.startsWith("_") || (field.type === "submit" && field !== button)) continue;
    const isRetold = field.name?.endsWith("[]") && "changes" in form.dataset && isListChanged(form, field.name);
    if (isRetold) put(command, field.name);
    const value = field.name ? valueOf(field, "changes" in form.dataset && !isRetold) : undefined;
    if (value !== undefined) put(command, field.name, value);
  }
  if (command.type === "new_game") command.players = seats(form);
  return { ...command, ...own };
}

/** A list is sent whole, or not at all. */
const isListChanged = (form, name) =>
  [...form.elements].some(
    (field) => field.name === name && (field.checked !== field.defaultChecked || field.value !== field.defaultValue),
  );

/** With `onlyChanges`, what was left alone is left out, so that it cannot overwrite someone else's change. */
function valueOf(field, onlyChanges) {
  if (field.dataset.off) return tickOf(field, onlyChanges);
  if (field.type === "radio" || field.type === "checkbox") {
    if (onlyChanges && field.checked === field.defaultChecked) return undefined;
    const isSwitch = field.type === "checkbox" && !field.name.endsWith("[]");
    return isSwitch ? field.checked : field.checked ? JSON.parse(field.value) : undefined;
  }
  if (field.type === "select-one") {
    return onlyChanges && field.selectedOptions[0].defaultSelected ? undefined : JSON.parse(field.value);
  }
  if (field.type === "hidden" || field.type === "submit") return JSON.parse(field.value);
  if ("number" in field.dataset) return field.value ? Number(field.value.replace("−", "-")) : undefined;
  return field.value === field.defaultValue ? undefined : field.value.trim();
}

/** Of the ticks of one name, one at most is ticked. Once none is, their fact has its `off` value. */
function tickOf(field, onlyChanges) {
  if (onlyChanges && field.checked === field.defaultChecked) return undefined;
  if (field.checked) return JSON.parse(field.value);
  return field.form.querySelector(`[name="${field.name}"]:checked`) ? undefined : JSON.parse(field.dataset.off);
}

function put(command, path, value) {
  const [name, inner] = path.split(".");
  if (inner) put((command[name] ??= {}), inner, value);
  else if (name.endsWith("[]")) (command[name.slice(0, -2)] ??= []).push(...(value === undefined ? [] : [value]));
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

document.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-seat]");
  if (row) reseat(target, row);
});
// Enter in a field only puts the keyboard away where it would have to guess, as when the form has several answers.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input")) return;
  const answer = answerTo(target);
  if (!answer && !target.form && !target.matches("[data-filter]")) return;
  event.preventDefault();
  if (answer) answer.click();
  else target.blur();
});

function answerTo(field) {
  if (field.matches("[data-typed]")) return field.nextElementSibling;
  if (field.closest(".component")) return null; // Its other facts have yet to be looked at.
  const found = field.matches("[data-filter]") ? matchesOf(field) : [];
  const answers = found.length ? found : [...(field.form?.elements ?? [])].filter(({ type }) => type === "submit");
  return answers.length === 1 ? answers[0] : null;
}

// A button that completes a form's command is held back by a wrong field, as a submit button is.
function checkFields(event) {
  const button = event.target.closest("button[data-do]");
  const completes = button?.form && !JSON.parse(button.dataset.do).type;
  if (completes && !button.form.reportValidity()) event.stopPropagation();
}
document.addEventListener("click", checkFields, true);

// A question that opens at the bottom of a panel is brought into view.
const showQuestion = ({ target }) => target.matches(".confirm[open]") && target.scrollIntoView({ block: "nearest" });
document.addEventListener("toggle", showQuestion, true);
