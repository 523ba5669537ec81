// A tile in SVG: 200 by 100 around its centre, with its first half on the left.

import { byId, svg } from "./dom.js";

// Each number's pips, as columns of rows. A half is three or four columns wide.
const PIPS = [
  "",
  "... .o. ...",
  "o.. ... ..o",
  "o.. .o. ..o",
  "o.o ... o.o",
  "o.o .o. o.o",
  "o.o o.o o.o",
  "o.o ooo o.o",
  "ooo o.o ooo",
  "ooo ooo ooo",
  "ooo o.o o.o ooo",
  "ooo o.o o.o ooo +",
  "ooo ooo ooo ooo",
];

/** @param {number} half */
function pips(half) {
  const columns = PIPS[half].split(" ").filter((column) => column.length === 3);
  const many = columns.length > 3;
  const spots = columns.flatMap((column, x) =>
    [...column].flatMap((spot, y) =>
      spot === "o" ? [[(x - (columns.length - 1) / 2) * (many ? 19.5 : 25), (y - 1) * 26]] : [],
    ),
  );
  if (PIPS[half].endsWith("+")) spots.push([0, 0]);
  const r = many ? 8 : half > 6 ? 9.5 : 10.5;
  return spots.map(([x, y]) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`).join("");
}

const STAR = Array.from({ length: 16 }, (_, point) => {
  const [r, angle] = [point % 2 ? 14 : 34, (point * Math.PI) / 8];
  return `${point ? "L" : "M"}${(r * Math.cos(angle)).toFixed(1)} ${(r * Math.sin(angle)).toFixed(1)}`;
}).join("");

const SLAB = { x: -97, y: -47, width: 194, height: 94, rx: 13 };

byId("defs").append(
  ...PIPS.map((_, half) => svg("path", { id: `half${half}`, d: pips(half) })),
  svg("path", { id: "half-1", d: `${STAR}z` }),
  svg("rect", { id: "slab", ...SLAB }),
  svg(
    "g",
    { id: "face" },
    svg("rect", { ...SLAB, fill: "url(#ivory)", stroke: "#fffef9", "stroke-width": 2 }),
    svg("path", { d: "M0 -36V36", stroke: "#8d7f63", "stroke-width": 3.5, "stroke-linecap": "round" }),
    svg("circle", { r: 5.5, fill: "url(#brass)" }),
  ),
);

/**
 * The shadow and the edge are turned apart from the face, so that the light always comes from one side.
 * @param {import("./frame").Halves} halves
 */
export function tile(halves) {
  const sides = halves.map((half, index) =>
    svg("use", { href: `#half${half}`, class: `pips n${half}`, x: index ? 49 : -49 }),
  );
  return svg(
    "g",
    { class: "tile" },
    svg("use", { href: "#slab", class: "shadow" }),
    svg("use", { href: "#slab", class: "edge" }),
    svg("g", { class: "top" }, svg("use", { href: "#face" }), ...sides, svg("use", { href: "#slab", class: "rim" })),
  );
}

/** One tile as a picture of its own. @param {import("./frame").Halves} halves @param {boolean} standing */
export function picture(halves, standing) {
  const viewBox = standing ? "-50 -100 100 210" : "-100 -50 200 110";
  return svg("svg", { viewBox, class: standing ? "standing" : "lying", "aria-hidden": true }, tile(halves));
}
