// Changes the page to match new HTML, keeping what its user has typed, opened, focused or scrolled.

/** Make the children of `element` match `html`. An element marked data-keep stays as it is if it is there. */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

// A control keeps its element only while it means the same, so a finger or the focus never lands on another command.
const keyOf = (node) =>
  node.nodeType === Node.ELEMENT_NODE
    ? `${node.nodeName} ${node.id || node.dataset.key || node.dataset.do || node.dataset.open || ""}`
    : node.nodeName;

function morphChildren(old, fresh) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const key = keyOf(child);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const unused of spare.values()) unused.forEach((child) => child.remove());
  let next = old.firstChild;
  for (const [kept, child] of pairs) {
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
