// How this screen shows things: its shape and size, and what its player has chosen for their eyes and ears.

import { byId, root } from "./dom.js";
import { inSlot, recall, remember } from "./memory.js";
import { MARGIN } from "./table/camera.js";
import { choosePips } from "./table/tiles.js";

/** @typedef {import("./frame").Display} Display */

const LARGE = 1.25;
// For a text size of 16 px. Below it, a half of nine pips cannot be told from one of eight.
const LEAST_HALF = 23;

/** @type {Map<string, string>} For a browser that stores nothing. */
const unsaved = new Map();
/** @param {string} key */
const read = (key) => unsaved.get(key) ?? recall(key);

/** Each seat has its own, except that a device has one loudspeaker. @param {number} slot @returns {Display} */
export function displayOf(slot) {
  const [large, contrast, pips] = read(inSlot("display", slot)).split(" ");
  return {
    large: large === "true",
    contrast: contrast ? contrast === "true" : matchMedia("(prefers-contrast: more)").matches,
    pips: ["coloured", "numerals", "pictures"].includes(pips) ? pips : "usual",
    sound: read("sound") !== "false",
  };
}

/** @param {number} slot @param {Display} display */
export function keepDisplay(slot, { large, contrast, pips, sound }) {
  const kept = { [inSlot("display", slot)]: `${large} ${contrast} ${pips}`, sound: String(sound) };
  for (const [key, value] of Object.entries(kept)) {
    unsaved.set(key, value);
    remember(key, value);
  }
}

/** A phone is `upright` or `sideways`; a tablet, a desktop and a television are `tall` or `wide`. */
function shape() {
  const [width, height] = [innerWidth, innerHeight];
  if (width < 560) return "upright";
  if (height < 500) return "sideways";
  return width > height ? "wide" : "tall";
}

/** @param {number} slot @param {boolean} fromAfar */
function textSize(slot, fromAfar) {
  const grown = Math.min(innerWidth, innerHeight * 1.75) / (fromAfar ? 62 : 87);
  return Math.max(16, grown) * (displayOf(slot).large ? LARGE : 1);
}

/** @param {number} slot @param {boolean} fromAfar A television is read from a sofa. */
export function applyDisplay(slot, fromAfar) {
  const { large, contrast, pips, sound } = displayOf(slot);
  root.style.fontSize = `${textSize(slot, fromAfar).toFixed(1)}px`;
  Object.assign(root.dataset, { shape: shape(), pips });
  for (const [name, on] of Object.entries({ large, contrast, muted: !sound })) root.classList.toggle(name, on);
  choosePips(pips);
}

/** For the server, which lays the tiles out. @param {number} slot @param {boolean} fromAfar */
export function roomForTiles(slot, fromAfar) {
  const { clientWidth, clientHeight } = byId("cloth");
  const size = textSize(slot, fromAfar) / 16;
  const [width, height] = [clientWidth, clientHeight].map((pixels) => Math.max(1, pixels - 2 * MARGIN));
  return { width, height, half: Math.round(LEAST_HALF * size) };
}
