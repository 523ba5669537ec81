// The tiles on the table, and the camera over them. The server says where everything lies.

import { byId, centreOf, isCalm, redraw, svg } from "./dom.js";
import { tile } from "./tiles.js";

/** @typedef {import("./frame").Board} Board @typedef {import("./frame").Mark} Mark @typedef {{x: number, y: number}} Point */

const MOST_ZOOM = 6;
// In pixels: how near to an end a finger must come, the least size of an end that is lit, and bare cloth.
const REACH = 56;
const LIT = 30;
const MARGIN = 12;

const cloth = byId("cloth");
const camera = byId("camera");
/** @type {Map<string, SVGGElement>} */
const lying = new Map();
/** @type {Board | null} */
let shown = null;
let zoom = 1;
let pan = { x: 0, y: 0 };

function view() {
  const [left, top, width, height] = shown?.box ?? [0, 0, 1, 1];
  const [across, down] = [cloth.clientWidth, cloth.clientHeight - byId("fact").offsetHeight];
  const largest = Math.max(0.5, Math.min(across, down * 1.6) / 1300);
  const scale = zoom * Math.min((across - 2 * MARGIN) / width, (down - 2 * MARGIN) / height, largest);
  const within = (/** @type {number} */ value, /** @type {number} */ most) => Math.max(-most, Math.min(most, value));
  pan = zoom > 1 ? { x: within(pan.x, (width * scale) / 2), y: within(pan.y, (height * scale) / 2) } : { x: 0, y: 0 };
  return {
    scale,
    x: across / 2 - (left + width / 2) * scale + pan.x,
    y: down / 2 - (top + height / 2) * scale + pan.y,
  };
}

export function aimCamera() {
  const { scale, x, y } = view();
  if (scale <= 0) return;
  camera.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  camera.style.setProperty("--lit", String(Math.max(1, LIT / (84 * scale))));
  byId("whole").hidden = zoom === 1;
}

/** @param {Board | null} board @param {(laid: import("./frame").Laid) => Point | null} cameFrom */
export function drawBoard(board, cameFrom) {
  const fresh = !shown || !board || shown.tiles.length > board.tiles.length;
  shown = board;
  if (fresh) zoom = 1;
  cloth.classList.toggle("still", fresh);
  byId("board").setAttribute("aria-label", board?.label ?? "");
  const ids = new Set(board?.tiles.map((laid) => laid.id));
  for (const [id, element] of lying) {
    if (!ids.has(id)) {
      element.remove();
      lying.delete(id);
    }
  }
  aimCamera();
  for (const laid of board?.tiles ?? []) lay(laid, fresh || lying.has(laid.id) ? null : cameFrom(laid));
  // From the far side to the near one, so that no edge covers the face below it.
  const layer = byId("tiles");
  [...(board?.tiles ?? [])]
    .sort((a, b) => a.y - b.y)
    .forEach((laid, place) => {
      const element = /** @type {SVGGElement} */ (lying.get(laid.id));
      if (layer.children[place] !== element) layer.insertBefore(element, layer.children[place] ?? null);
    });
  redraw(byId("lines"), board?.links ?? [], (points) => svg("polyline", { points: points.join(" ") }));
  redraw(byId("marks"), board?.marks ?? [], drawMark);
}

/** @param {import("./frame").Laid} laid @param {Point | null} from */
function lay(laid, from) {
  const element = lying.get(laid.id) ?? tile(laid.halves);
  const before = element.style.transform;
  const place = `translate(${laid.x}px, ${laid.y}px)`;
  lying.set(laid.id, element);
  element.dataset.tile = laid.id;
  element.classList.toggle("newest", laid.newest);
  const turned = parseFloat(element.style.getPropertyValue("--turn")) || 0;
  element.style.setProperty("--turn", `${laid.turn + 360 * Math.round((turned - laid.turn) / 360)}deg`);
  element.style.transform = place;
  const start = from ? `${flown(from)} scale(1.3)` : before;
  if (start && start !== place && !isCalm()) {
    element.animate({ transform: [start, place] }, { duration: 420, easing: "cubic-bezier(.2,.7,.2,1)" });
  }
}

/** @param {Point} point */
function flown(point) {
  const [{ scale, x, y }, box] = [view(), cloth.getBoundingClientRect()];
  return `translate(${(point.x - box.x - x) / scale}px, ${(point.y - box.y - y) / scale}px)`;
}

/** @param {Mark} mark */
function drawMark(mark) {
  const shapes = {
    owner: () => [svg("rect", { x: -112, y: -38, width: 224, height: 76, rx: 38 })],
    flag: () => [svg("path", { d: "M-16 40V-38M-16-36L28-18L-16 2z" })],
    empty: () => [svg("rect", { x: -300, y: -90, width: 600, height: 180, rx: 30 })],
    gap: () => [],
  };
  const kind = /** @type {keyof typeof shapes} */ (mark.kind === "opening" ? "empty" : mark.kind);
  const text = svg("text", { dy: ".35em" }, mark.text);
  const room = { owner: [8, 190], empty: [28, 560] }[/** @type {string} */ (kind)];
  if (room && mark.text.length > room[0]) {
    text.setAttribute("textLength", String(room[1]));
    text.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  const tappable = Boolean(mark.end) || kind === "empty";
  return svg(
    "g",
    {
      class: `mark ${kind} ${mark.open ? "" : "shut"} c${mark.colour}`,
      transform: `translate(${mark.x} ${mark.y})`,
      "data-end": tappable && mark.end,
      role: tappable ? "button" : "img",
      "aria-label": mark.label,
    },
    svg("g", {}, ...(shapes[kind]?.() ?? [svg("circle", { r: 40 })]), text),
  );
}

const ends = () => /** @type {SVGElement[]} */ ([...byId("marks").querySelectorAll("[data-end]")]);

/** Lights the ends that take a tile, and points out one of them. @param {string[]} names @param {string | null} aimed */
export function lightEnds(names, aimed) {
  for (const end of ends()) {
    const lit = names.includes(end.dataset.end ?? "");
    end.classList.toggle("lit", lit);
    end.classList.toggle("aimed", lit && end.dataset.end === (aimed ?? ""));
    end.setAttribute("tabindex", lit ? "0" : "-1");
  }
}

/** The end under a finger, or near it. A tile that is `dropped` on the cloth finds a lit end from further. @param {Point} point @param {boolean} dropped */
export function endAt(point, dropped = false) {
  const box = cloth.getBoundingClientRect();
  if (point.y > box.bottom + 8) return null;
  const near = ends().map((end) => {
    const [centre, size] = [centreOf(end), end.getBoundingClientRect()];
    const distance = Math.hypot(centre.x - point.x, centre.y - point.y);
    const lit = end.classList.contains("lit");
    const reach = Math.max(size.width / 2, lit ? REACH * (dropped ? 3 : 0.6) : REACH / 2);
    return {
      name: end.dataset.end ?? "",
      distance: lit ? distance - size.width / 2 : distance,
      reached: distance <= reach,
    };
  });
  return near.filter((end) => end.reached).sort((a, b) => a.distance - b.distance)[0]?.name ?? null;
}

/** @param {number} factor @param {Point} about */
function zoomBy(factor, about) {
  const centre = centreOf(cloth);
  const change = Math.max(1, Math.min(MOST_ZOOM, zoom * factor)) / zoom;
  const [x, y] = [about.x - centre.x, about.y - centre.y];
  pan = { x: x + (pan.x - x) * change, y: y + (pan.y - y) * change };
  zoom = zoom * change < 1.001 ? 1 : zoom * change;
  cloth.classList.add("still");
  aimCamera();
}

/** Pinching, panning and tapping. @param {(end: string) => void} tapped */
export function watchBoard(tapped) {
  const board = byId("board");
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let travelled = 0;
  board.addEventListener("pointerdown", (event) => {
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    const [last, now] = [fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!last) return;
    fingers.set(event.pointerId, now);
    travelled += Math.hypot(now.x - last.x, now.y - last.y);
    pan = { x: pan.x + (now.x - last.x) / fingers.size, y: pan.y + (now.y - last.y) / fingers.size };
    const other = [...fingers.values()].find((finger) => finger !== now);
    const apart = (/** @type {Point} */ from) => (other ? Math.hypot(from.x - other.x, from.y - other.y) || 1 : 1);
    zoomBy(apart(now) / apart(last), other ? { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 } : now);
  });
  board.addEventListener("pointerup", (event) => {
    const end =
      fingers.delete(event.pointerId) && travelled < 12 ? endAt({ x: event.clientX, y: event.clientY }) : null;
    if (end !== null) tapped(end);
  });
  board.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  board.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoomBy(Math.exp(-event.deltaY / 400), { x: event.clientX, y: event.clientY });
    },
    { passive: false },
  );
  // A keyboard and a screen reader name the end itself; a captured pointer's click names the board.
  const named = (/** @type {Event} */ event) => {
    const end = /** @type {Element} */ (event.target).closest("[data-end]")?.getAttribute("data-end");
    if (end != null) tapped(end);
  };
  board.addEventListener("click", (event) => event.detail === 0 && named(event));
  board.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && named(event));
  byId("whole").addEventListener("click", () => {
    zoom = 1;
    cloth.classList.remove("still");
    aimCamera();
  });
}
