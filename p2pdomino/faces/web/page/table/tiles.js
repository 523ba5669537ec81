// A tile in SVG: 200 by 100 around its centre, with its first half on the left.

import { byId, refill, svg } from "../dom.js";
import { HALVES, pictured, pips, WILD } from "./faces.js";

const SLAB = { x: -97, y: -47, width: 194, height: 94, rx: 13 };

// Every tile uses these, so a change of style redraws none.
const halves = svg("g");
let style = "";

byId("defs").append(
  halves,
  svg("rect", { id: "slab", ...SLAB }),
  svg(
    "g",
    { id: "face" },
    svg("rect", { ...SLAB, class: "ivory" }),
    svg("path", { d: "M0 -36V36", stroke: "#8d7f63", "stroke-width": 3.5, "stroke-linecap": "round" }),
    svg("circle", { r: 5.5, fill: "#cfa54b" }),
  ),
);

/** @param {string} id @param {number} half @param {number} size */
const numeral = (id, half, size) =>
  svg("text", { id, dy: ".35em", "font-size": size, "font-weight": 700, "text-anchor": "middle" }, String(half));

/** Defines `#half3` for a tile, and `#sign3` for an end that shows a three. @param {string} chosen */
export function choosePips(chosen) {
  if (style === chosen) return;
  style = chosen;
  const drawn = HALVES.map((half) => {
    const isPicture = half === WILD || style === "pictures";
    const [id, sign, d] = [`half${half}`, `sign${half}`, isPicture ? pictured(half) : pips(half)];
    return svg(
      "g",
      { "fill-rule": "evenodd", class: `n${half}` },
      // A browser that darkens pages would turn a plain dark fill white, on a small tile.
      svg("linearGradient", { id: `ink${half}` }, svg("stop"), svg("stop", { offset: 1 })),
      style === "numerals" && !isPicture ? numeral(id, half, half > 9 ? 66 : 84) : svg("path", { id, d }),
      isPicture ? svg("path", { id: sign, d, transform: "scale(.85)" }) : numeral(sign, half, 56),
    );
  });
  refill(halves, ...drawn);
}

/**
 * The shadow and the edge are turned apart from the face, so that the light always comes from one side.
 * @param {import("../frame").Halves} shown
 */
export function tile(shown) {
  const sides = shown.map((half, index) =>
    svg(
      "g",
      { transform: `translate(${index ? 49 : -49})` },
      svg("use", { href: `#half${half}`, class: "pips", fill: `url(#ink${half})` }),
    ),
  );
  return svg(
    "g",
    { class: "tile" },
    svg("use", { href: "#slab", class: "shadow" }),
    svg("use", { href: "#slab", class: "edge" }),
    svg("g", { class: "top" }, svg("use", { href: "#face" }), ...sides, svg("use", { href: "#slab", class: "rim" })),
  );
}

/** One tile as a picture of its own. @param {import("../frame").Halves} shown @param {boolean} standing */
export function picture(shown, standing) {
  const viewBox = standing ? "-50 -100 100 210" : "-100 -50 200 110";
  return svg("svg", { viewBox, class: standing ? "standing" : "lying", "aria-hidden": true }, tile(shown));
}
