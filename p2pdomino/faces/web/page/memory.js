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

/** @param {{ token?: string, key?: string, reloaded?: string }} more */
export function rememberInTab(more) {
  history.replaceState({ ...history.state, ...more }, "", location.pathname);
}

const SEAT = `seat ${location.pathname.toLowerCase().replace(/[/.]+$/, "")}`;

export const savedToken = () => recall(SEAT).slice(0, 24) || null;

/** @param {string} token */
export function keepSeatToken(token) {
  remember(SEAT, token);
  rememberInTab({ token });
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
