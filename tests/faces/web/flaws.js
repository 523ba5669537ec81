// What is wrong with how the page looks now, as a list of sentences.
() => {
  const flaws = [];
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, #parts, option, .confetti");
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.closest("[id]").id} "${(element.ariaLabel ?? element.textContent).slice(0, 30)}"`;
  const isWithin = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1.5 && a.bottom <= b.bottom + 1.5;
  const overlap = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  const all = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
  const canScroll = document.documentElement.dataset.role !== "shared";

  function checkCut(element, rect) {
    for (let outer = element; outer; outer = outer.parentElement) {
      const { overflowY } = getComputedStyle(outer);
      if (overflowY === "auto" && canScroll) return;
      // Under a heading's large letters, a line's box is larger than what is drawn.
      const slack = parseFloat(getComputedStyle(element).fontSize) / 6;
      const drawn = { left: rect.left, right: rect.right, top: rect.top + slack, bottom: rect.bottom - slack };
      const holds = overflowY !== "visible" || outer.matches(".seat, #bar button");
      if (holds && !isWithin(drawn, box(outer))) return flaws.push(`cut off: ${name(element)}`);
    }
  }

  const texts = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    if (!texts.currentNode.data.trim() || !isShown(element) || !box(range).width) continue;
    const scale = element.getScreenCTM ? Math.hypot(element.getScreenCTM().a, element.getScreenCTM().b) : 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < 11.95) flaws.push(`${size.toFixed(1)} px: ${name(element)}`);
    if (!element.closest("#toasts .said")) checkCut(element, box(range));
  }
  for (const sign of all(".mark .sign")) {
    const size = 56 * sign.getScreenCTM().a;
    if (size < 11.95) flaws.push(`${size.toFixed(1)} px: ${name(sign.closest(".mark"))}`);
  }

  if (document.documentElement.classList.contains("at-table")) {
    const panels = all(".seat, #notes, #teacher, #requests, #strip, #trouble, #aside, #head, #prompt, #bar, #hand");
    const cloth = box(document.getElementById("cloth"));
    for (const [index, panel] of panels.entries()) {
      for (const other of panels.slice(0, index)) {
        if (overlap(box(panel), box(other)) > 1) flaws.push(`${name(panel)} covers ${name(other)}`);
      }
      if (overlap(box(panel), cloth) > 1) flaws.push(`${name(panel)} covers the cloth`);
      if (!isWithin(box(panel), box(document.body))) flaws.push(`off the screen: ${name(panel)}`);
    }
    const pieces = all("#tiles .top, .mark[data-end] > :last-child");
    for (const [index, piece] of pieces.entries()) {
      if (!isWithin(box(piece), cloth)) flaws.push(`off the cloth: ${name(piece.parentElement)}`);
      const isEnd = piece.parentElement.matches(".mark");
      const rivals = pieces.slice(0, index).filter((other) => other.parentElement.matches(".mark") === isEnd);
      if (rivals.some((other) => overlap(box(piece), box(other)) > 2)) flaws.push(`overlaps: ${name(piece.parentElement)}`);
    }
    for (const target of all("#hand button, .mark[data-end] .halo, #primary, #whole")) {
      const { x, y, width, height } = box(target);
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      if (!(target.closest("#board") ?? target).contains(hit)) flaws.push(`cannot be tapped: ${name(target)}`);
    }
  }
  return [...new Set(flaws)];
}
