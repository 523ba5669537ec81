// What a half shows, as a path in a square of 100 around its centre: pips, or a picture in their place.

export const WILD = -1;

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

export const HALVES = [WILD, ...PIPS.keys()];

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Points round a circle, from the top. @param {number} count @param {(n: number) => number} radius */
const ring = (count, radius) =>
  Array.from({ length: count }, (_, n) => {
    const angle = (2 * Math.PI * n) / count;
    return [Math.sin(angle), -Math.cos(angle)].map((share) => Math.round(10 * radius(n) * share) / 10);
  });

const SPARK = `M${ring(16, (n) => (n % 2 ? 14 : 35)).join("L")}z`;

/** @param {number} half */
export function pips(half) {
  if (half === WILD) return SPARK;
  const columns = PIPS[half].split(" ").filter((column) => column.length === 3);
  const many = columns.length > 3;
  const r = many ? 8.5 : half > 6 ? 10 : 11;
  const column = (/** @type {string} */ spots, /** @type {number} */ at) => {
    const x = (at - (columns.length - 1) / 2) * (many ? 19.5 : 25);
    return [...spots].map((spot, y) => (spot === "o" ? disc(x, (y - 1) * 27, r) : "")).join("");
  };
  return columns.map(column).join("") + (PIPS[half].endsWith("+") ? disc(0, 0, r) : "");
}

// Each has an outline of its own, and suits its number's colour. The blank stays blank.
const PICTURES = [
  "",
  // fish
  "M-38 0Q-12-36 18-7L38-22V22L18 7Q-12 36-38 0zM-24-4a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  // tree
  "M0-38L20-10H11L31 22H7V37H-7V22H-31L-11-10H-20z",
  // heart
  "M0 34C-56-4-28-48 0-17C28-48 56-4 0 34z",
  // house
  "M0-36L37-2H27V33H8V9H-8V33H-27V-2H-37z",
  // boat
  "M-37 16H37L23 34H-23zM3-38L31 10H3zM-3-24V10H-27z",
  // crown
  "M-29 28L-37-24L-16-3L0-32L16-3L37-24L29 28z",
  // flower
  ring(5, () => 23)
    .map(([x, y]) => disc(x, y + 1, 13))
    .join("") + disc(0, 1, 7),
  // car
  `M-38 14V-3L-24-7L-15-24H14L24-7L38-3V14z${disc(-20, 24, 9)}${disc(20, 24, 9)}`,
  // moon
  "M12-35A36 36 0 1 0 33 17A31 31 0 0 1 12-35z",
  // cat
  `M-31-35L-11-20H11L31-35V4A31 30 0 0 1-31 4z${disc(-13, 0, 5)}${disc(13, 0, 5)}M-6 13H6L0 20z`,
  // umbrella
  "M-37 2A37 36 0 0 1 37 2H4V24A12 12 0 0 1-20 24H-12A4 4 0 0 0-4 24V2z",
  // lightning
  "M14-38L-26 7H-3L-13 38L27-9H4z",
];

/** @param {number} half */
export const pictured = (half) => (half === WILD ? SPARK : PICTURES[half]);
