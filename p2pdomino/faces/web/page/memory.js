// What a browser remembers. Storage may throw, so a tab also keeps its secrets with its entry in the history,
// which survives a reload and is no part of the address.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // The page plays on without it.
  }
}

/** @param {Record<string, string | undefined>} more */
function rememberInTab(more) {
  history.replaceState({ ...history.state, ...more }, "", location.pathname);
}

const SEAT = `seat ${location.pathname.toLowerCase().replace(/[/.]+$/, "")}`;

/** A device has a slot for each of its seats, from 0. @param {string} key @param {number} slot */
export const inSlot = (key, slot) => (slot ? `${key} ${slot}` : key);

/** @param {number} slot */
export const savedToken = (slot) => recall(inSlot(SEAT, slot)).slice(0, 24) || null;

/** @param {number} slot @returns {string | undefined} */
export const tabToken = (slot) => history.state?.[inSlot("token", slot)];

/** @param {number} slot @param {string} token */
export function keepSeatToken(slot, token) {
  remember(inSlot(SEAT, slot), token);
  rememberInTab({ [inSlot("token", slot)]: token });
}

/** @returns {number[]} */
export const openSlots = () =>
  [...new Set((recall(`${SEAT} slots`) || history.state?.slots || "").match(/\d+/g) ?? "0")].map(Number);

/** @param {number[]} open */
export function keepOpenSlots(open) {
  remember(`${SEAT} slots`, open.join());
  rememberInTab({ slots: open.join() });
}

const OWN_KEY = `${SEAT} key`;

/** @returns {string | null} */
export const linkKey = () => history.state?.key ?? (recall(OWN_KEY) || null);

/** So that the own link opens again from the browser's history. */
export const keepOwnKey = () => remember(OWN_KEY, linkKey() ?? "");

/** A link's key follows the #, which browsers never send. It leaves the address at once. */
export function takeKeyFromAddress() {
  if (location.hash) rememberInTab({ key: /^#(\w{16})\W*$/.exec(location.hash)?.[1].toLowerCase() });
}
