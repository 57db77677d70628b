// Changes the page to match new HTML, keeping what its user has typed, opened, focused or scrolled.

/** Make the children of `element` match `html`. An element marked data-keep stays as it is if it is there. */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const edits = editsIn(element);
  morphChildren(element, template.content);
  if (edits.size) restore(element, edits);
}

const FIELDS = "input:not([type=file]), select, textarea";
const isChoice = (field) => field.type === "radio" || field.type === "checkbox";

/** What a field stands for. A tick belongs to that, not to a place in a list. */
const meaningOf = (field) => `${field.name} ${isChoice(field) ? field.value : ""}`;

function placeOf(field) {
  const [key, base] = ["key", "base"].map((name) => field.closest(`[data-${name}]`)?.dataset[name]);
  return [key, base, field.closest("[data-seat]")?.dataset.seat, meaningOf(field)].join(" ");
}

function isEdited(field) {
  if (isChoice(field)) return field.checked !== field.defaultChecked && (field.checked || field.type === "checkbox");
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((o) => o.defaultSelected));
  return field.value !== field.defaultValue;
}

/** What the user has ticked, chosen or typed, by what each field stands for. */
function editsIn(element) {
  const fields = [...element.querySelectorAll(FIELDS)].filter(isEdited);
  return new Map(fields.map((field) => [placeOf(field), isChoice(field) ? field.checked : field.value]));
}

function restore(element, edits) {
  for (const field of element.querySelectorAll(FIELDS)) {
    const edit = edits.get(placeOf(field));
    const property = isChoice(field) ? "checked" : "value";
    if (edit !== undefined && field[property] !== edit) field[property] = edit;
  }
}

/** A choice that the user has made stays on show when it is no longer offered, so that no other is sent for it. */
function isChosen(node) {
  if (node.nodeName === "OPTION") return node.selected && !node.defaultSelected && node.index > 0;
  return node.nodeName === "LABEL" && node.control?.checked && !node.control.defaultChecked;
}

// A control keeps its element only while it means the same, so a finger or the focus never lands on another command.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { id, nodeName, dataset } = node;
  if (nodeName === "OPTION") return `OPTION ${node.value}`;
  if (nodeName === "FIELDSET") return `FIELDSET ${node.querySelector(FIELDS)?.name}`;
  const field = nodeName === "LABEL" ? node.querySelector(FIELDS) : "name" in node && node.matches(FIELDS) && node;
  return `${nodeName} ${id || dataset.key || dataset.do || dataset.open || (field ? meaningOf(field) : "")}`;
}

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  const leftOver = new Set([...spare.values()].flat());
  for (const child of leftOver) if (!isChosen(child)) child.remove();
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
    while (next && leftOver.has(next)) next = next.nextSibling;
    if (kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? child, next);
    if (kept) morphNode(kept, child);
  }
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
