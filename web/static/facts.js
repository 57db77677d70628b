// What the fields for facts do among themselves.

/** A folded row says its value on its lid. */
function showValues() {
  for (const fold of document.querySelectorAll("details.fold")) {
    const value = fold.querySelector("[data-number]")?.value || fold.querySelector(":checked + span")?.textContent;
    const isEdited = fold.querySelector("[data-number]")?.value || fold.querySelector(":checked:not([checked])");
    if (isEdited) fold.dataset.edited = "";
    if ("edited" in fold.dataset) fold.querySelector("summary b").textContent = value ?? "?";
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.off && target.checked) {
    for (const rival of target.form.querySelectorAll(`[name="${target.name}"]`)) rival.checked = rival === target;
    // Whoever taps one arrow is taken to tap them all, until they say otherwise.
    const rest = target.closest(".plain-tile") && target.form.querySelector("[data-follows]");
    if (rest && !rest.isDecided) rest.checked = true;
  }
  if (target.matches("[data-follows]")) target.isDecided = true;
  if (target.type === "radio") target.closest("details.fold")?.removeAttribute("open");
  queueMicrotask(showValues);
});
document.addEventListener("change", showValues);
document.addEventListener("panel", showValues);
