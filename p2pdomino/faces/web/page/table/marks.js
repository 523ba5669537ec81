// What lies on the table besides tiles: ends, the trains' names, and counts of tiles that are left out.

import { byId, centreOf, distance, redraw, svg } from "../dom.js";
import { tile } from "./tiles.js";

/** @typedef {import("../frame").Mark} Mark @typedef {import("../dom.js").Point} Point */

const NAME_WIDTH = 264;
// In pixels. An end that is not lit only explains itself, so it can answer from further than it is drawn.
const LEAST_REACH = 24;

const layer = byId("marks");

/** @param {Mark} mark */
function shapesOf({ kind, text, brief, half, flag }) {
  const words = svg("text", { dy: ".35em" }, text);
  switch (kind) {
    case "owner":
      return [
        svg("rect", { x: -155, y: -42, width: 296, height: 84, rx: 42 }),
        svg("text", { x: -7, dy: ".35em", class: "full" }, text),
        svg("text", { x: -7, dy: ".35em", class: "brief" }, brief ?? ""),
        flag ? svg("path", { class: "flag", d: "M128 20V-70L186-48L128-26" }) : "",
      ];
    case "gap":
      return [svg("rect", { x: -46, y: -40, width: 92, height: 80, rx: 20 }), words];
    case "empty":
    case "opening":
      return [
        svg("rect", { class: "halo", x: -170, y: -110, width: 340, height: 220, rx: 40 }),
        half === null ? svg("use", { href: "#slab" }) : tile([half, half]),
      ];
    default:
      return [
        svg("circle", { class: "halo", r: 100 }),
        svg(
          "g",
          {},
          svg("circle", { r: 44 }),
          half === null ? words : svg("use", { href: `#sign${half}`, class: `sign n${half}` }),
        ),
      ];
  }
}

/** @param {Mark} mark */
function drawMark(mark) {
  const { kind, end, x, y } = mark;
  const attributes = {
    class: `mark ${kind} ${mark.open ? "" : "shut"} c${mark.colour ?? null}`,
    transform: `translate(${x} ${y})`,
    "data-end": end,
    role: end === null && kind !== "gap" ? "img" : "button",
    "aria-label": mark.label,
  };
  return svg("g", attributes, ...shapesOf(mark));
}

/** @param {Mark[]} marks */
export function drawMarks(marks) {
  redraw(layer, marks, drawMark);
  for (const name of /** @type {NodeListOf<SVGTextElement>} */ (layer.querySelectorAll(".owner .full"))) {
    if (name.getComputedTextLength() <= NAME_WIDTH) continue;
    name.setAttribute("textLength", String(NAME_WIDTH));
    name.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
}

const ends = () => /** @type {SVGElement[]} */ ([...layer.querySelectorAll("[data-end]")]);

/** Gives a class to the ends with these names, and to no other. @param {string} state @param {(string | null)[]} names */
export function markEnds(state, names) {
  for (const end of ends()) {
    end.classList.toggle(state, names.includes(end.dataset.end ?? ""));
    end.setAttribute("tabindex", end.classList.contains("lit") ? "0" : "-1");
  }
}

/**
 * The end under a finger: the nearest, and only if the finger is inside the light that is drawn round it.
 * @param {Point} point @returns {{name: string, lit: boolean} | null}
 */
export function endAt(point) {
  if (!isInside(point, byId("cloth"))) return null;
  const halos = ends().map((end) => {
    const halo = /** @type {Element} */ (end.querySelector(".halo"));
    return { end, halo, away: distance(point, centreOf(halo)) };
  });
  const [nearest] = halos.sort((a, b) => a.away - b.away);
  if (!nearest) return null;
  const [{ end, halo, away }, lit] = [nearest, nearest.end.classList.contains("lit")];
  const reach = Math.max(halo.getBoundingClientRect().width / 2, lit ? 0 : LEAST_REACH);
  return (halo.tagName === "rect" ? isInside(point, halo) : away <= reach)
    ? { name: end.dataset.end ?? "", lit }
    : null;
}

/** @param {Point} point */
export const isOnCount = (point) =>
  [...layer.querySelectorAll(".gap")].some((gap) => distance(point, centreOf(gap)) <= LEAST_REACH);

export const areLitEndsInView = () =>
  ends().every((end) => !end.classList.contains("lit") || isInside(centreOf(end), byId("cloth")));

/** @param {Point} point @param {Element} element */
function isInside({ x, y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}
