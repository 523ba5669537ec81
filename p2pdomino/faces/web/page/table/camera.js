// What part of a plan the cloth shows, and how large.

import { byId, centreOf } from "../dom.js";

/** @typedef {import("../dom.js").Point} Point */

// In pixels: bare cloth around the tiles, and the largest half that zooming gives.
export const MARGIN = 8;
const MOST_HALF = 90;
// The scale at which a mark's text is 12 px, and how much a mark can grow before it hides its neighbours.
const LEGIBLE = 0.22;
const MOST_GROWTH = 1.45;
// In pixels: the least radius of an end that is lit, so that a thumb can hit it.
const THUMB = 25;

const cloth = byId("cloth");
let box = [0, 0, 1, 1];
let zoom = 1;
let pan = { x: 0, y: 0 };

export const isZoomed = () => zoom > 1;

function fitted() {
  const [across, down] = [cloth.clientWidth - 2 * MARGIN, cloth.clientHeight - 2 * MARGIN];
  const largest = Math.max(0.5, Math.min(across, down * 1.6) / 1300);
  return Math.max(0.01, Math.min(across / box[2], down / box[3], largest));
}

function view() {
  const [[left, top, width, height], scale] = [box, zoom * fitted()];
  const within = (/** @type {number} */ value, /** @type {number} */ size, /** @type {number} */ room) => {
    const most = Math.max(0, (size * scale - room) / 2 + 3 * MARGIN) * Number(isZoomed());
    return Math.max(-most, Math.min(most, value));
  };
  pan = { x: within(pan.x, width, cloth.clientWidth), y: within(pan.y, height, cloth.clientHeight) };
  return {
    scale,
    x: cloth.clientWidth / 2 - (left + width / 2) * scale + pan.x,
    y: cloth.clientHeight / 2 - (top + height / 2) * scale + pan.y,
  };
}

/** @param {number[]} [at] A plan's box, if that has changed. */
export function aimCamera(at) {
  box = at ?? box;
  const [{ scale, x, y }, { style }] = [view(), byId("camera")];
  const growth = Math.max(1, LEGIBLE / scale);
  style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  style.setProperty("--grown", String(growth > MOST_GROWTH ? 1 : growth));
  style.setProperty("--halo", String(Math.max(0.58, THUMB / (100 * scale))));
  const distance = growth > MOST_GROWTH ? "far" : growth > 1 ? "small" : "near";
  Object.assign(cloth.dataset, { distance, zoomed: isZoomed() });
}

export function resetZoom() {
  zoom = 1;
  cloth.classList.remove("still");
}

/** @param {number} factor @param {Point} about @param {Point} moved */
export function zoomBy(factor, about, moved = { x: 0, y: 0 }) {
  const [centre, most] = [centreOf(cloth), Math.max(3, MOST_HALF / (100 * fitted()))];
  const change = Math.max(1, Math.min(most, zoom * factor)) / zoom;
  const [x, y] = [about.x - centre.x, about.y - centre.y];
  pan = { x: x + (pan.x + moved.x - x) * change, y: y + (pan.y + moved.y - y) * change };
  zoom = zoom * change < 1.001 ? 1 : zoom * change;
  cloth.classList.add("still");
  aimCamera();
}

/** A point of the screen, in the plan's units. @param {Point} point */
export function onPlan(point) {
  const [{ scale, x, y }, { left, top }] = [view(), cloth.getBoundingClientRect()];
  return { x: (point.x - left - x) / scale, y: (point.y - top - y) / scale };
}
