// Your tiles: a tap picks one, and a drag lays it on an end or moves it along the rack.

import { endAt, lightEnds } from "./board.js";
import { byId, centreOf, html, isCalm, redraw } from "./dom.js";
import { picture } from "./tiles.js";

/** @typedef {import("./frame").Held} Held */

const GAP = 5;
const SLOP = 9;

const rack = byId("hand");
/** @type {Map<string, HTMLButtonElement>} */
const buttons = new Map();
/** @type {Map<string, {x: number, y: number}>} Where each tile was last seen, so that it can fly from there. */
export const lastSeen = new Map();
/** @type {Held[]} */
let held = [];

/** The largest tiles that fit, in as many rows as that takes. */
export function fitHand() {
  const room = rack.clientWidth - 4;
  const tall = innerHeight * (innerHeight < 480 && innerWidth > innerHeight ? 0.25 : 0.26);
  // A few tiles grow little, so that the table keeps its size through a round.
  const largest = Math.max(Math.min(room / 7, 64), innerHeight / 15);
  const count = Math.max(held.length, 1);
  const widths = [1, 2, 3, 4].map((rows) =>
    Math.min(room / Math.ceil(count / rows) - GAP, (tall / rows - GAP) / 2.1, largest),
  );
  // Another row has to earn its room.
  const width = widths.reduce((best, each) => (each > best * 1.3 || (best < 27 && each > best) ? each : best));
  rack.style.setProperty("--width", `${Math.floor(Math.max(width, 19))}px`);
}

/** @param {Held[] | null} hand */
export function drawHand(hand) {
  held = hand ?? [];
  for (const [id, button] of buttons) {
    lastSeen.set(id, centreOf(button));
    if (!held.some((each) => each.id === id)) {
      button.remove();
      buttons.delete(id);
    }
  }
  const kept = new Set(buttons.keys());
  held.forEach((each, place) => {
    const button = buttons.get(each.id) ?? html("button", { type: "button", "data-tile": each.id });
    buttons.set(each.id, button);
    redraw(button, [each.halves], (halves) => picture(halves, true));
    button.dataset.state = each.state;
    button.setAttribute("aria-label", each.label);
    button.setAttribute("aria-pressed", String(each.state === "picked"));
    if (rack.children[place] !== button) {
      const focused = document.activeElement === button;
      rack.insertBefore(button, rack.children[place] ?? null);
      if (focused) button.focus();
    }
  });
  fitHand();
  if (!isCalm()) slide(kept);
}

/** @param {Set<string>} kept */
function slide(kept) {
  [...buttons].forEach(([id, button], place) => {
    if (button.classList.contains("dragged")) return;
    const [was, is] = [kept.has(id) ? lastSeen.get(id) : null, centreOf(button)];
    const from = was ? `translate(${was.x - is.x}px, ${was.y - is.y}px)` : "translateY(-70px)";
    if (was && Math.hypot(was.x - is.x, was.y - is.y) < 2) return;
    const timing = { duration: 260, easing: "ease-out", delay: kept.size ? 0 : place * 35 };
    button.animate({ transform: [from, "none"], opacity: [was ? 1 : 0, 1] }, { ...timing, fill: "backwards" });
  });
}

/**
 * @param {{pick: (tile: string) => void, lay: (tile: string, end: string) => void,
 *   move: (tile: string, place: number) => void, settled: () => void}} on
 */
export function watchHand(on) {
  /** @type {{button: HTMLElement, id: string, pointer: number, x: number, y: number, moving: boolean} | null} */
  let grip = null;
  const buttonOf = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest("button");
  const release = () => {
    grip?.button.classList.remove("dragged");
    grip?.button.style.removeProperty("transform");
    grip = null;
    on.settled();
  };

  rack.addEventListener("pointerdown", (event) => {
    const button = buttonOf(event);
    if (!button || grip?.button.isConnected || event.button) return;
    grip = {
      button,
      id: button.dataset.tile ?? "",
      pointer: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      moving: false,
    };
    button.setPointerCapture(event.pointerId);
  });
  rack.addEventListener("pointermove", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const [{ button, id }, x, y] = [grip, event.clientX - grip.x, event.clientY - grip.y];
    grip.moving ||= Math.hypot(x, y) > SLOP;
    if (!grip.moving) return;
    button.classList.add("dragged");
    button.style.transform = `translate(${x}px, ${y}px)`;
    lightEnds(
      held.find((each) => each.id === id)?.ends ?? [],
      endAt({ x: event.clientX, y: event.clientY }, true) ?? "none",
    );
  });
  rack.addEventListener("pointerup", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const [{ id, moving, button }, point] = [grip, { x: event.clientX, y: event.clientY }];
    const end = moving ? endAt(point, true) : null;
    const distances = [...rack.children].map((each) => {
      const centre = each === button && grip ? grip : centreOf(each);
      return Math.hypot(centre.x - point.x, centre.y - point.y);
    });
    if (!moving) on.pick(id);
    else if (end !== null) on.lay(id, end);
    else if (point.y > rack.getBoundingClientRect().top - 24) on.move(id, distances.indexOf(Math.min(...distances)));
    release();
  });
  rack.addEventListener("pointercancel", release);
  rack.addEventListener("click", (event) => {
    const id = buttonOf(event)?.dataset.tile;
    if (id && event.detail === 0) on.pick(id);
  });
  rack.addEventListener("keydown", (event) => {
    const [id, step] = [buttonOf(event)?.dataset.tile, { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    if (id && step && event.shiftKey) on.move(id, Math.max(0, held.findIndex((each) => each.id === id) + step));
  });
}
