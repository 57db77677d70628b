// A `.picker` shows the entries of the shelf that was tapped, or those whose names hold what was typed.

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** The entries that what was typed may mean: those with just that name, else those that it starts, else any shown. */
export function matchesOf(field) {
  const wanted = fold(field.value);
  const shown = wanted ? [...field.closest(".picker").querySelectorAll("[data-name]:not([hidden])")] : [];
  const exact = shown.filter(({ dataset }) => fold(dataset.name) === wanted);
  const started = shown.filter(({ dataset }) => fold(dataset.name).startsWith(wanted));
  return [exact, started].find(({ length }) => length) ?? shown;
}

function filterLists() {
  for (const picker of document.querySelectorAll(".picker")) {
    const field = picker.querySelector("[data-filter]");
    const wanted = fold(field?.value ?? "");
    const shelf = wanted ? "" : (picker.querySelector(".shelves :checked")?.value ?? "");
    for (const entry of picker.querySelectorAll("[data-name]")) {
      entry.hidden = !fold(entry.dataset.name).includes(wanted) || (shelf !== "" && entry.dataset.shelf !== shelf);
      entry.classList.remove("likely");
    }
    for (const button of picker.querySelectorAll("[data-new-on]")) button.hidden = button.dataset.newOn !== shelf;
    const matches = field ? matchesOf(field) : [];
    if (matches.length === 1) matches[0].classList.add("likely");
    for (const name of picker.querySelectorAll("[data-typed-name]")) name.textContent = field.value.trim();
    picker.classList.toggle("typed", Boolean(wanted));
    picker.classList.toggle("matched", matches.length > 0);
    picker.classList.toggle("shelved", shelf !== "");
  }
}

for (const event of ["input", "update", "panel"]) document.addEventListener(event, filterLists);
