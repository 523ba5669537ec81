// The people round the table, with their tiles face down.

import { byId, html, redraw } from "./dom.js";

/** @typedef {import("./frame").Seat} Seat */

const MOST_BACKS = 12;

/** @param {string} name @param {number} colour */
export const avatar = (name, colour) =>
  html("span", { class: `avatar c${colour}`, "aria-hidden": true }, ([...name][0] ?? "").toUpperCase());

/** @param {Seat} seat */
function plate(seat) {
  const backs = Array.from({ length: Math.min(seat.tiles, MOST_BACKS) }, () => html("i"));
  const state = `${seat.turn ? "turn" : ""} ${seat.away ? "away" : ""} ${seat.tiles === 1 ? "last" : ""}`;
  return html(
    "div",
    { class: `seat c${seat.colour} ${state}`, "data-seat": seat.seat, "aria-current": seat.turn },
    avatar(seat.called, seat.colour),
    html("bdi", { class: "name" }, seat.name),
    html("span", { class: "unseen" }, seat.label),
    html("span", { class: "points", "aria-hidden": true }, String(seat.points)),
    html(
      "span",
      { class: "backs", "aria-hidden": true },
      html("span", {}, ...backs),
      html("b", {}, String(seat.tiles)),
    ),
    seat.earned ? html("b", { class: "earned" }, seat.earned) : "",
    html("span", { class: "note" }, ...(seat.tag ? [html("em", {}, seat.tag), " "] : []), seat.note),
  );
}

/** @param {Seat[]} seats Clockwise from the viewer's own. */
export function drawSeats(seats) {
  const own = seats.filter((seat) => seat.you);
  const others = seats.filter((seat) => !seat.you);
  const upright = matchMedia("(max-aspect-ratio: 1/1), (max-width: 559px)").matches;
  // Where height is short, or a crowd would eat into it, people keep to the sides.
  const low = matchMedia("(max-height: 480px)").matches || others.length > 4;
  // A table in the middle of a room has somebody on its near side too.
  const near = upright || low || own.length ? [] : others.splice(0, 1);
  const side = upright ? 0 : low && others.length > 3 ? Math.ceil(others.length / 2) : Math.floor(others.length / 2);
  const right = Math.max(side, others.length - side);
  const places = {
    left: others.slice(0, side).reverse(),
    across: others.slice(side, right),
    right: others.slice(right),
    near,
    own,
  };
  for (const [id, there] of Object.entries(places)) redraw(byId(id), there, plate);
  byId("seats").dataset.count = String(others.length);
}
