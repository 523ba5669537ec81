// The lobby, results and sheets. Each is a list of blocks, so a new sheet needs nothing here.

import { html, icon, isCalm, redraw, svg } from "./dom.js";
import { avatar } from "./seats.js";
import { picture } from "./tiles.js";

/** @typedef {import("./frame").Act} Act @typedef {import("./frame").Block} Block */

/** @param {Element} from @param {Act} act */
const announce = (from, act) => from.dispatchEvent(new CustomEvent("act", { detail: act, bubbles: true }));

/** @param {Act} act */
export function button(act) {
  const made = act.icon
    ? html("button", { type: "button", class: "icon", "aria-label": act.label, title: act.label }, icon(act.icon))
    : html("button", { type: "button" }, act.label, act.note ? html("small", {}, act.note) : "");
  made.addEventListener("click", () => announce(made, act));
  return made;
}

/** @param {import("./frame").Choice} choice */
function select(choice) {
  const list = html("select", { "aria-label": choice.label });
  /** @type {HTMLElement} */
  let group = list;
  for (const act of choice.options) {
    if (act.group) group = list.appendChild(html("optgroup", { label: act.group }));
    group.append(html("option", { selected: act.chosen }, act.label));
  }
  const inForce = list.selectedIndex;
  list.addEventListener("change", () => {
    const act = choice.options[list.selectedIndex];
    // Only the table's answer changes what is shown, since it may say no.
    list.selectedIndex = inForce;
    announce(list, act);
  });
  return list;
}

/** @param {string[]} rows @param {string} label */
function code(rows, label) {
  const d = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return svg(
    "svg",
    { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": label },
    svg("path", { d }),
  );
}

/** @param {import("./frame").Person} person */
function personRow(person) {
  const who = html("span", { class: "who" }, html("bdi", {}, person.name), html("small", {}, person.about));
  const controls = [...(person.level ? [select(person.level)] : []), ...person.acts.map(button)];
  return html("li", { class: person.name ? "" : "free" }, avatar(person.name, person.colour), who, ...controls);
}

/** @param {import("./frame").Side} side */
function sideRow(side) {
  const hands = side.hands.map((hand) => html("span", {}, ...hand.map((halves) => picture(halves, true))));
  return html(
    "tr",
    { class: side.won ? "won" : "" },
    html(
      "th",
      { scope: "row" },
      html("span", { class: "who" }, avatar(side.called, side.colour), html("bdi", {}, side.name)),
      html("span", { class: "hands", role: "img", "aria-label": side.label }, ...hands),
    ),
    html("td", {}, side.score),
    html("td", {}, String(side.total)),
  );
}

/** @param {string[]} titles */
const headOf = (titles) =>
  html(
    "thead",
    {},
    html("tr", {}, ...titles.map((title) => (title ? html("th", { scope: "col" }, title) : html("td")))),
  );

function confetti() {
  const pieces = Array.from({ length: isCalm() ? 0 : 48 }, (_, n) => {
    const piece = html("i", { class: `c${n % 8}` });
    piece.style.left = `${(n * 37) % 100}%`;
    piece.style.animationDelay = `${(n * 53) % 900}ms`;
    piece.style.animationDuration = `${1800 + ((n * 97) % 1200)}ms`;
    return piece;
  });
  return html("span", { class: "confetti", "aria-hidden": true }, ...pieces);
}

/** @param {Block} block @returns {Element} */
function drawBlock(block) {
  switch (block.kind) {
    case "text":
      return html("p", { class: block.tone }, block.text);
    case "heading":
      return html("h2", { class: block.won ? "won" : "" }, block.text);
    case "lot": {
      const drawn = block.drawn.map((each) =>
        html("span", {}, picture(each.halves, false), html("bdi", {}, each.name)),
      );
      return html("div", { class: "lot" }, ...drawn);
    }
    case "progress":
      return html("p", {}, html("label", {}, block.text, " ", html("progress", { value: String(block.share) })));
    case "banner":
      return html("h2", { class: "banner" }, block.text, block.won ? confetti() : "");
    case "shuffle":
      return html(
        "p",
        { class: "shuffle" },
        html("span", {}, ...Array.from({ length: 5 }, () => html("i"))),
        block.text,
      );
    case "acts":
      return html("div", { class: "acts" }, ...block.acts.map(button));
    case "choice":
      return html(
        "label",
        { class: "choice" },
        html("span", {}, block.label, html("small", {}, block.about)),
        select(block),
      );
    case "code":
      return html(
        "figure",
        { class: "code" },
        code(block.rows, block.url),
        html("figcaption", {}, block.text, html("b", {}, block.url)),
      );
    case "people":
      return html("ol", { class: "people" }, ...block.people.map(personRow));
    case "sides":
      return html(
        "table",
        { class: "sides" },
        headOf(["", ...block.head]),
        html("tbody", {}, ...block.sides.map(sideRow)),
      );
    case "talk":
      return html("div", { class: "talk" }, ...block.lines.map(([name, text]) => said(name, text)));
    case "grid": {
      const rows = block.rows.map(([first, ...rest]) =>
        html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((cell) => html("td", {}, cell))),
      );
      return html(
        "table",
        { class: block.summed ? "grid summed" : "grid" },
        headOf(block.head),
        html("tbody", {}, ...rows),
      );
    }
  }
}

/** A line of chat, or with no name the table's own news. @param {string} name @param {string} text */
export const said = (name, text) =>
  name
    ? html("p", { class: "said" }, html("bdi", {}, name), " ", html("span", { dir: "auto" }, text))
    : html("p", { class: "news" }, text);

/** @param {Element} parent @param {Block[]} blocks */
export const drawBlocks = (parent, blocks) => redraw(parent, blocks, drawBlock);
