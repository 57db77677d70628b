// Shows one screen or panel in a page that is already loaded, and lists the texts in it that cannot be read.
async () => {
  const { fit } = await import("/static/fit.js");
  const dialog = document.getElementById("sheet");
  const isTable = document.body.dataset.via === "table";
  // DejaVu is the widest that a system is likely to fall back on.
  const FONTS = { "the Pi's font": "", "another font": '"DejaVu Sans"' };
  const MAY_SCROLL = ".sheet, .whole, .choices:has(.picks, .shown), .side ul";
  // The first two are for screen readers. Undo only hints at a step that the news and the log tell whole.
  const EXCUSED = ".unseen, #players .threat span, .undo small";
  const HOLDERS = "button, .button, summary, .chip > span, .prompt, .side header, .turn, .odds, .paper, td, th";
  const WIDTH = innerWidth;
  const range = document.createRange();

  function textsIn(scope) {
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) found.push(walker.currentNode);
    return found;
  }

  function boxesOf(node, from = 0, to = node.length) {
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((box) => box.width > 0.5);
  }

  /** The boxes that an element's text must stay in, each with whether it may be scrolled to, across or down. */
  function limitsOf(element, known) {
    if (!element || element === document.body) return [];
    if (!known.has(element)) {
      const style = getComputedStyle(element), outer = element === dialog ? [] : limitsOf(element.parentElement, known);
      const scrolls = style.overflowY === "auto" && (element.matches(MAY_SCROLL) || !isTable);
      const holds = style.overflowY !== "visible" || element.matches(HOLDERS);
      const across = element.matches(".whole");
      const own = holds ? [{ box: element.getBoundingClientRect(), down: scrolls, across }] : [];
      known.set(element, scrolls ? own : [...own, ...outer]);
    }
    return known.get(element);
  }

  function layoutFaults(node, known) {
    const lines = boxesOf(node), faults = [];
    const screen = { box: { left: 0, top: 0, right: WIDTH, bottom: innerHeight }, down: !isTable || dialog.open };
    const limits = limitsOf(node.parentElement, known);
    for (const { box, down, across } of limits.some((limit) => limit.down) ? limits : [...limits, screen]) {
      for (const { left, right, top, bottom, height } of lines) {
        const slack = height * 0.25; // A line's box is taller than its letters.
        if (!across && (left < box.left - 1 || right > box.right + 1)) faults.push("cut off at the side");
        if (!down && (top + slack < box.top || bottom - slack > box.bottom)) faults.push("cut off below");
      }
    }
    for (const { 0: word, index } of lines.length > 1 ? node.data.matchAll(/[\p{L}\u00ad]{2,}/gu) : []) {
      if (word.includes("\u00ad")) continue; // Its translator has said where it may be hyphenated.
      const parts = boxesOf(node, index, index + word.length);
      if (parts.at(-1).top > parts[0].top + 2) faults.push(`broken word ${word}`);
    }
    if (node.data.trim() === "·" && lines.length) {
      const [dot] = lines, others = textsIn(node.parentElement).filter((other) => other !== node);
      const isBeside = (box) => box.top < dot.bottom - 4 && box.bottom > dot.top + 4;
      if (!others.flatMap((other) => boxesOf(other)).some(isBeside)) faults.push("lone dot");
    }
    return faults;
  }

  function labelFaults(node) {
    const { width } = node.parentElement.getBBox();
    return width > 96 || node.data.endsWith("…") ? ["wider than its room"] : [];
  }

  const coloursIn = (css) =>
    [...css.matchAll(/rgba?\(([^)]*)\)/g)].map(([, list]) => [...list.split(",").map(Number), 1]);
  const over = ([r, g, b, alpha], under) => [r, g, b].map((each, at) => each * alpha + under[at] * (1 - alpha));

  function groundsOf(element) {
    const style = getComputedStyle(element), [colour] = coloursIn(style.backgroundColor);
    const stripes = style.backgroundImage.includes("gradient") ? coloursIn(style.backgroundImage) : [];
    if (stripes.length && stripes.every((stripe) => stripe[3] === 1)) return stripes;
    return colour[3] === 1 ? [colour] : groundsOf(element.parentElement).map((under) => over(colour, under));
  }

  function brightness(colour) {
    const [r, g, b] = colour.map((each) => (each > 10 ? ((each / 255 + 0.055) / 1.055) ** 2.4 : each / 3295));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }

  /** WCAG's 4.5 to 1, and 3 to 1 for large type. */
  function contrastFaults({ parentElement: element }) {
    if (element.closest("svg, :disabled")) return [];
    const style = getComputedStyle(element), [ink] = coloursIn(style.color);
    const ratios = groundsOf(element).map((ground) => brightness(over(ink, ground)) / brightness(ground));
    const least = Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
    return least < (parseFloat(style.fontSize) >= 19 ? 3 : 4.5) ? ["low contrast"] : [];
  }

  const lengthen = (word) => word + word.slice(-Math.round(word.length * 0.4)).toLowerCase();

  window.faultsOf = ({ parts, isLengthened, checksColours }) => {
    document.body.classList.remove("watching");
    // A picture's place is set by the styles, and drawing it is most of the work.
    for (const [id, html] of Object.entries(parts)) {
      document.getElementById(id).innerHTML = html.replace(/<(use|path|rect|circle|ellipse|polyline) [^>]*\/>/g, "");
    }
    if (!parts.panel) dialog.close();
    else if (!dialog.open) dialog.showModal();
    if (parts.panel) for (const part of document.querySelectorAll("main > *")) part.replaceChildren();
    const scopes = Object.keys(parts).map((id) => document.getElementById(id));
    for (const details of dialog.querySelectorAll("details")) details.open = true;
    const texts = scopes.flatMap(textsIn).filter(({ parentElement }) => !parentElement.closest(EXCUSED));
    const isOurs = (node) => !node.parentElement.closest("svg, .logo h1, .address, .code, .table-code");
    if (isLengthened) for (const node of texts.filter(isOurs)) node.data = node.data.replace(/\p{L}{2,}/gu, lengthen);
    const faults = new Set();
    function check(how, what) {
      for (const node of texts.filter(({ parentElement }) => parentElement.checkVisibility())) {
        for (const fault of what(node)) {
          const where = node.parentElement.closest("[class]:not([class=''])").getAttribute("class").trim();
          faults.add(`${fault} (${how}): "${node.data.trim().slice(0, 40)}" in .${where}`);
        }
      }
    }
    for (const [name, family] of Object.entries(FONTS)) {
      for (const scope of scopes) scope.style.fontFamily = family;
      fit();
      const known = new Map();
      check(name, (node) => {
        if (node.parentElement.matches(".map .label")) return labelFaults(node);
        return node.parentElement.closest("svg") ? [] : layoutFaults(node, known);
      });
    }
    for (const scope of scopes) scope.style.fontFamily = "";
    if (checksColours) {
      check("as it is", contrastFaults);
      for (const field of dialog.querySelectorAll("[type=checkbox], [type=radio]")) field.checked = true;
      for (const button of dialog.querySelectorAll("[aria-pressed]")) button.ariaPressed = true;
      check("ticked", contrastFaults);
    }
    return [...faults];
  };
}
