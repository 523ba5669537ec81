// The tiles on the table. The server says where they lie: in the whole plan, and in a close-up of the ends
// if the whole is too small to read.

import { byId, isCalm, redraw, svg, words } from "../dom.js";
import { aimCamera, isZoomed, onPlan, resetZoom } from "./camera.js";
import { drawMarks } from "./marks.js";
import { tile } from "./tiles.js";

/** @typedef {import("../frame").Board} Board @typedef {import("../frame").Laid} Laid @typedef {import("../dom.js").Point} Point */

/** @type {Map<string, SVGGElement>} */
const lying = new Map();
/** @type {Board | null} */
let board = null;
export let wantsWhole = false;

export const isCloseUp = () => Boolean(board?.near) && !wantsWhole;
/** Whether the player has left the view that follows the play. */
export const isAstray = () => Boolean(board?.near) && wantsWhole;

/** @param {boolean} whole */
export function showWhole(whole) {
  wantsWhole = whole;
  resetZoom();
  byId("cloth").dispatchEvent(new Event("view"));
  drawPlan(() => null);
}

/** The button leads to the view that is not on show. */
export function drawViewButton() {
  const button = byId("whole");
  button.hidden = !board?.near && !isZoomed();
  button.dataset.to = isAstray() ? "near" : "whole";
  button.title = words[button.dataset.to] ?? "";
  button.setAttribute("aria-label", button.title);
}

/** @param {Board | null} next @param {(laid: Laid) => Point | null} cameFrom */
export function drawBoard(next, cameFrom) {
  const isFresh = !board || !next || board.laid > next.laid;
  const hasNewTile = !isFresh && board?.laid !== next?.laid;
  board = next;
  if (isFresh) resetZoom();
  if (wantsWhole && !board?.near) showWhole(false);
  byId("cloth").classList.toggle("still", isFresh);
  byId("board").setAttribute("aria-label", board?.label ?? "");
  drawPlan((laid) => (hasNewTile && laid.newest ? cameFrom(laid) : null));
}

/** @param {(laid: Laid) => Point | null} cameFrom */
function drawPlan(cameFrom) {
  const plan = isCloseUp() ? board?.near : (board?.whole ?? board?.near);
  const [tiles, layer] = [plan?.tiles ?? [], byId("tiles")];
  for (const [id, element] of lying) {
    if (tiles.some((laid) => laid.id === id)) continue;
    element.remove();
    lying.delete(id);
  }
  aimCamera(plan?.box);
  // From the far side to the near one, so that no edge covers the face below it.
  [...tiles]
    .sort((a, b) => a.y - b.y)
    .forEach((laid, place) => {
      const element = lay(laid, cameFrom(laid));
      if (layer.children[place] !== element) layer.insertBefore(element, layer.children[place] ?? null);
    });
  redraw(byId("lines"), plan?.links ?? [], (points) => svg("polyline", { points: points.join(" ") }));
  drawMarks(plan?.marks ?? []);
  drawViewButton();
}

/** @param {Laid} laid @param {Point | null} from */
function lay(laid, from) {
  const element = lying.get(laid.id) ?? tile(laid.halves);
  const translation = (/** @type {Point} */ { x, y }) => `translate(${x}px, ${y}px)`;
  const [before, place] = [element.style.transform, translation(laid)];
  lying.set(laid.id, element);
  element.dataset.tile = laid.id;
  element.classList.toggle("newest", laid.newest);
  const turned = parseFloat(element.style.getPropertyValue("--turn")) || 0;
  element.style.setProperty("--turn", `${laid.turn + 360 * Math.round((turned - laid.turn) / 360)}deg`);
  element.style.transform = place;
  const start = from ? `${translation(onPlan(from))} scale(1.3)` : before;
  if (start && start !== place && !isCalm()) {
    element.animate({ transform: [start, place] }, { duration: 380, easing: "cubic-bezier(.2,.7,.2,1)" });
  }
  return element;
}
