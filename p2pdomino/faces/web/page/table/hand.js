// Your tiles, on their rack.

import { byId, centreOf, distance, html, isCalm, redraw, root } from "../dom.js";
import { picture } from "./tiles.js";

/** @typedef {import("../frame").Held} Held */

const GAP = 5;

const rack = byId("hand");
/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();
/** @type {Map<string, import("../dom.js").Point>} Where each tile was last seen, so that it can fly from there. */
export const lastSeen = new Map();

/** The largest tiles that fit, in as many rows as that takes. */
export function fitHand() {
  const [room, size] = [rack.clientWidth - 4, root.classList.contains("large") ? 1.15 : 1];
  const tall = innerHeight * (root.dataset.shape === "sideways" ? 0.24 : 0.22) * size;
  // A few tiles grow little, so that the table keeps its size through a round.
  const largest = Math.max(Math.min(room / 7, 64), innerHeight / 17) * size;
  const count = Math.max(buttons.size, 1);
  const widths = [1, 2, 3, 4].map((rows) =>
    Math.min(room / Math.ceil(count / rows) - GAP, (tall / rows - GAP) / 2.1, largest),
  );
  // Another row has to earn its room.
  const width = widths.reduce((best, each) => (each > best * 1.3 || (best < 27 && each > best) ? each : best));
  rack.style.setProperty("--width", `${Math.floor(Math.max(width, 19))}px`);
}

/** @param {import("../frame").Hand | null} hand */
export function drawHand(hand) {
  const held = hand?.tiles ?? [];
  for (const [id, button] of buttons) {
    lastSeen.set(id, centreOf(button));
    if (held.some((each) => each.id === id)) continue;
    button.remove();
    buttons.delete(id);
  }
  const kept = new Set(buttons.keys());
  held.forEach((each, place) => {
    const button = buttons.get(each.id) ?? html("button", { type: "button", "data-tile": each.id });
    buttons.set(each.id, button);
    redraw(button, [each.halves], (halves) => picture(halves, true));
    Object.assign(button.dataset, { state: each.state ?? "", tag: each.tag });
    button.classList.toggle("run", place < (hand?.run ?? 0));
    button.classList.toggle("run-end", place + 1 === hand?.run);
    button.setAttribute("aria-label", each.tag ? `${each.label}, ${each.tag}` : each.label);
    if (rack.children[place] !== button) {
      const focused = document.activeElement === button;
      rack.insertBefore(button, rack.children[place] ?? null);
      if (focused) button.focus();
    }
  });
  fitHand();
  if (!isCalm()) slide(kept);
}

/** @param {string | null} id The tile that is in the player's fingers. */
export function raise(id) {
  for (const [each, button] of buttons) button.setAttribute("aria-pressed", String(each === id));
  rack.classList.toggle("chosen", id !== null);
}

/** @param {Set<string>} kept */
function slide(kept) {
  [...buttons].forEach(([id, button], place) => {
    if (button.classList.contains("dragged")) return;
    const [was, is] = [kept.has(id) ? lastSeen.get(id) : null, centreOf(button)];
    const from = was ? `translate(${was.x - is.x}px, ${was.y - is.y}px)` : "translateY(-70px)";
    if (was && distance(was, is) < 2) return;
    const timing = { duration: 260, easing: "ease-out", delay: kept.size ? 0 : place * 35 };
    button.animate({ transform: [from, "none"], opacity: [was ? 1 : 0, 1] }, { ...timing, fill: "backwards" });
  });
}
