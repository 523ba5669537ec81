// Draws the frames that arrive, and turns taps and keys into requests.

import { button, drawBlocks, said, withTyped } from "./blocks.js";
import { aimCamera, drawBoard, lightEnds, watchBoard } from "./board.js";
import { byId, centreOf, field, html, redraw, words } from "./dom.js";
import { drawHand, fitHand, lastSeen, watchHand } from "./hand.js";
import { keepOwnKey, keepSeatToken, linkKey, recall, remember, savedToken, takeKeyFromAddress } from "./memory.js";
import { drawSeats } from "./seats.js";
import { Connection } from "./socket.js";
import { picture } from "./tiles.js";

/** @typedef {import("./frame").Frame} Frame @typedef {import("./frame").Act} Act */

// After an act or a new result, so that quick taps do one thing at most.
const REST_MS = 450;
const TOAST_MS = 5000;

const root = document.documentElement;
const primary = /** @type {HTMLButtonElement} */ (byId("primary"));
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

const frame = /** @type {Frame} */ ({});
let language = recall("language");
let resting = 0;
let answered = -REST_MS;
let watching = false;
let trouble = "";
let lastMove = "";

const look = () => ({
  type: "look",
  width: Math.max(1, byId("cloth").clientWidth),
  height: Math.max(1, byId("cloth").clientHeight),
  languages: [language, ...navigator.languages].slice(0, 20),
  hidden: document.hidden,
});
const hello = () => ({ token: history.state?.token, key: linkKey(), saved: savedToken() });
takeKeyFromAddress();
const host = new Connection({ hello, look, heard: draw, troubled: showTrouble });
// An address that differs only in its key loads nothing by itself.
addEventListener("hashchange", () => {
  takeKeyFromAddress();
  host.open();
});

/** @param {Partial<Frame>} parts */
function draw(parts) {
  if (parts.words && frame.words && parts.words.language !== frame.words.language) {
    language = parts.words.language;
    remember("language", language);
  }
  Object.assign(frame, parts);
  for (const news of parts.news ?? []) lastMove = { move: news.text, round: "" }[news.kind] ?? lastMove;
  if (parts.words) drawWords();
  if (parts.token) keepSeatToken(parts.token);
  if (parts.role === "own") keepOwnKey();
  Object.assign(root.dataset, { page: frame.page, role: frame.role });
  if ("door" in parts || "stopped" in parts) drawDoor();
  if (parts.page === "result" && !frame.replay) rest();
  if (parts.head) {
    for (const id of /** @type {const} */ (["title", "facts", "fact"])) byId(id).textContent = parts.head[id];
    root.classList.toggle("tinted", parts.head.tinted);
  }
  if (parts.seats) drawSeats(parts.seats);
  for (const id of /** @type {const} */ (["notes", "requests", "teacher", "card", "aside"]))
    if (parts[id]) drawBlocks(byId(id), parts[id]);
  if (frame.page === "screen") openScreen(parts);
  if ("hand" in parts) drawHand(frame.hand);
  drawPrompt();
  if ("board" in parts) drawBoard(frame.board, cameFrom);
  if ("sheet" in parts) drawSheet();
  // An entry in the history, for the browser's Back button to take.
  if (wayBack() && !history.state?.deep) history.pushState({ ...history.state, deep: true }, "");
  showPick();
  for (const news of parts.news ?? []) tell(news, Boolean(parts.requests?.length));
  const title =
    frame.head && !frame.door && frame.head.title !== "p2pdomino" ? `${frame.head.title} · p2pdomino` : "p2pdomino";
  document.title = frame.turn ? `● ${frame.words.turn} · ${title}` : title;
}

function drawWords() {
  root.lang = Object.assign(words, frame.words).language;
  for (const each of document.querySelectorAll("[data-word]"))
    each.textContent = frame.words[each.getAttribute("data-word") ?? ""];
  for (const each of document.querySelectorAll("[data-label]")) {
    const label = frame.words[each.getAttribute("data-label") ?? ""];
    each.setAttribute("aria-label", label);
    if (each instanceof HTMLInputElement) each.placeholder = label;
    if (each instanceof HTMLButtonElement) each.title = label;
  }
}

/** What Esc and the browser's Back button ask for. */
function wayBack() {
  if (frame.sheet) return { type: frame.sheet.deep ? "back" : "open" };
  if (frame.replay) return { type: "stop" };
  return frame.page === "screen" && frame.prompt.acts.length ? { type: "back" } : null;
}

function goBack() {
  const request = wayBack();
  if (request) host.send(request);
}

/** @param {Partial<Frame>} parts */
function openScreen(parts) {
  if (parts.head) byId("card").scrollTop = 0;
  if (parts.page) byId("toasts").replaceChildren();
  if (parts.card && !frame.prompt.send) byId("card").querySelector("input")?.focus();
}

function drawDoor() {
  const { door } = frame;
  const isNews = byId("door").hidden || door?.remark !== byId("remark").textContent;
  byId("door").hidden = !door;
  if (!door) {
    field("password").value = "";
    return;
  }
  byId("name-field").hidden = frame.role !== "guest" || frame.stopped;
  byId("password-field").hidden = !door.password || frame.stopped;
  byId("remark").textContent = door.remark;
  byId("toasts").replaceChildren();
  drawBlocks(byId("door-blocks"), door.blocks);
  // The seats on offer change while somebody types, and that must not select what they have typed.
  if (door.busy || frame.token || !isNews) return;
  field(door.asks).focus();
  field(door.asks).select();
}

function drawPrompt() {
  const { door, prompt } = frame;
  const open = door ? !door.busy && frame.role !== "own" : prompt.enabled && !resting;
  const hadFocus = primary.disabled && document.activeElement === document.body && primary.dataset.used;
  primary.disabled = !open || Boolean(trouble);
  primary.classList.toggle("resting", !door && prompt.enabled && !trouble);
  if (hadFocus && !primary.disabled) primary.focus();
  redraw(primary, [door ? { label: door.label, tile: null } : { label: prompt.label, tile: prompt.tile }], (face) =>
    html("span", {}, face.label, face.tile ? picture(face.tile, false) : ""),
  );
  const mayWatch = door && !door.busy && !trouble && frame.role === "guest";
  redraw(byId("lesser"), door ? (mayWatch ? [{ label: frame.words.watch }] : []) : prompt.acts, button);
  root.classList.toggle("asks", !door && !prompt.send && prompt.enabled);
  root.classList.toggle("your-turn", Boolean(frame.turn));
  if (door) return;
  for (const id of /** @type {const} */ (["status", "clock"])) byId(id).textContent = prompt[id];
  byId("sentence").textContent = prompt.sentence || (frame.page === "screen" || frame.replay ? "" : lastMove);
  byId("prompt").className = prompt.tone;
}

const isTalking = () => sheet.open && frame.sheet?.blocks[0]?.kind === "talk";

function drawSheet() {
  if (!frame.sheet) return sheet.close();
  const { title, blocks, deep } = frame.sheet;
  const [list, isNew] = [byId("sheet-blocks"), !sheet.open || byId("sheet-title").textContent !== title];
  byId("sheet-title").textContent = title;
  byId("back").hidden = !deep;
  drawBlocks(list, blocks);
  if (!sheet.open) sheet.showModal();
  byId("chat").hidden = !isTalking() || frame.role === "shared" || frame.replay;
  if (isTalking() || isNew) list.scrollTop = isTalking() ? list.scrollHeight : 0;
  if (isTalking()) byId("open-talk").classList.remove("unread");
}

const picked = () => frame.hand?.find((held) => held.state === "picked");
const showPick = () => lightEnds(picked()?.ends ?? [], frame.prompt?.end);

/** @param {import("./frame").Laid} laid */
function cameFrom(laid) {
  const seat = document.querySelector(`#seats [data-seat="${laid.by}"]`);
  return seat ? centreOf(seat) : (lastSeen.get(laid.id) ?? null);
}

/** @param {import("./frame").News} news @param {boolean} withRequest The request that came with it says the same. */
function tell(news, withRequest) {
  if (news.kind === "bell" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 60]);
  const text =
    ["turn", "hint"].includes(news.kind) && frame.turn ? `${frame.prompt.status}. ${frame.prompt.sentence}` : news.text;
  if (!text) return;
  const spoken = byId("spoken");
  spoken.append(said(news.name, text));
  if (spoken.children.length > 20) spoken.firstElementChild?.remove();
  if (!["chat", "notice"].includes(news.kind) || isTalking() || frame.door) return;
  if (news.kind === "chat") byId("open-talk").classList.add("unread");
  else if (withRequest) return;
  const [toasts, toast] = [byId("toasts"), said(news.name, text)];
  if (news.kind === "notice" && toasts.lastElementChild?.isEqualNode(toast)) toasts.lastElementChild.remove();
  toasts.append(toast);
  if (toasts.children.length > 2) toasts.firstElementChild?.remove();
  setTimeout(() => toast.remove(), TOAST_MS);
}

/** @param {import("./socket.js").Trouble} now */
function showTrouble(now) {
  if (now === "slow") {
    byId("trouble-text").textContent = root.dataset.slow ?? "";
    byId("trouble").hidden = false;
    return;
  }
  trouble = now;
  // A page that is too old gets no words, so it came with those that say so.
  if (!frame.words) {
    byId("trouble").hidden = now !== "stale";
    return;
  }
  // Final scores and a farewell say themselves that the table has closed.
  const isLast = frame.page === "screen" || (frame.page === "result" && frame.card[0]?.kind === "banner");
  const finished = frame.stopped && (frame.door ? frame.door.remark : isLast && !frame.prompt.enabled);
  byId("trouble").hidden = !now || Boolean(finished);
  byId("trouble").className = now;
  byId("trouble-text").textContent = frame.words[frame.stopped && now === "lost" ? "gone" : now] ?? "";
  byId("take-back").hidden = now !== "displaced";
  if (now) sheet.close();
  if (now === "displaced") draw({ hand: null, turn: null });
  drawPrompt();
}

/** @param {import("./frame").Request} request */
function move(request) {
  if (resting || trouble) return;
  host.send(withTyped(request));
  rest();
}

function rest() {
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = 0;
    drawPrompt();
  }, REST_MS);
  drawPrompt();
}

function pressPrimary() {
  if (primary.disabled) return;
  if (frame.door) sit(false);
  else if (!frame.prompt.send) byId("card").querySelector("form")?.requestSubmit();
  else if (frame.replay) host.send(frame.prompt.send);
  else move(frame.prompt.send);
}

/** @param {boolean} watch */
function sit(watch) {
  const [name, password] = [field("name").value, field("password").value];
  watching = watch;
  remember("name", name);
  host.send({ type: "sit", name, password, watch, wait: !watch && frame.door?.wait, saved: savedToken() });
}

/** @param {Act} act @param {Element} from */
function perform(act, from) {
  if (act.send) {
    // After an answer about one person, the next person's button is under the finger.
    const isAnswer = from.matches("#requests button, .people button:last-child");
    if (isAnswer ? performance.now() - answered > REST_MS : !(resting && act.send.type === "move"))
      host.send(withTyped(act.send));
    if (isAnswer) answered = performance.now();
    if (!frame.door && !frame.replay) rest();
  } else {
    field("name").value = act.name ?? field("name").value;
    sit(!act.name);
  }
}

const KEYS = /** @type {Record<string, import("./frame").Request>} */ ({
  ArrowLeft: { type: "pick_next", step: -1 },
  ArrowRight: { type: "pick_next", step: 1 },
  ArrowUp: { type: "pick_place", step: -1 },
  ArrowDown: { type: "pick_place", step: 1 },
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (sheet.open || event.isComposing || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") goBack();
  if (event.key === "Enter" && !target.closest("button:not([aria-pressed=true]), select, .entry, [data-end]")) {
    event.preventDefault();
    // Whoever chose to watch, and has no name to sit down with, is only answering the question.
    if (target.id === "password" && watching && !field("name").value.trim()) sit(true);
    else pressPrimary();
  } else if ((frame.turn || frame.replay) && event.key in KEYS) {
    event.preventDefault();
    host.send(KEYS[event.key]);
    primary.focus();
  }
});
document.addEventListener("act", (event) =>
  perform(/** @type {CustomEvent} */ (event).detail, /** @type {Element} */ (event.target)),
);
// Safari zooms the whole page on a pinch, whatever touch-action says.
byId("cloth").addEventListener("gesturestart", (event) => event.preventDefault());
primary.addEventListener("click", (event) => {
  primary.dataset.used = event.detail ? "" : "keys";
  pressPrimary();
});
byId("door").addEventListener("submit", (event) => event.preventDefault());
byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field("line").value.trim()) host.send({ type: "chat", text: field("line").value });
  field("line").value = "";
});
for (const opener of document.querySelectorAll("[data-sheet]")) {
  opener.addEventListener("click", () => host.send({ type: "open", name: opener.getAttribute("data-sheet") }));
}
byId("close").addEventListener("click", () => sheet.close());
byId("take-back").addEventListener("click", () => host.open());
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
sheet.addEventListener("close", () => frame.sheet && host.send({ type: "open" }));
addEventListener("popstate", goBack);
byId("back").addEventListener("click", () => host.send({ type: "back" }));

watchHand({
  pick: (what) => host.send({ type: "pick", what }),
  lay: (tile, end) => move({ type: "lay", tile, end, turn: frame.turn }),
  move: (tile, to) => host.send({ type: "arrange", tile, to }),
  settled: showPick,
});
watchBoard((end) => {
  const held = picked();
  if (held?.ends.includes(end)) move({ type: "lay", tile: held.id, end, turn: frame.turn });
  else if (frame.turn) host.send({ type: "pick_end", name: end });
});

let resized = 0;
new ResizeObserver(() => {
  aimCamera();
  clearTimeout(resized);
  resized = setTimeout(() => host.send(look()), 80);
}).observe(byId("cloth"));
addEventListener("resize", () => {
  if (frame.seats) drawSeats(frame.seats);
  fitHand();
});

primary.replaceChildren(html("span", {}, "…"));
field("name").value = recall("name");
byId("emblem").append(picture([6, 3], true), picture([5, 5], true), picture([2, 4], true));
