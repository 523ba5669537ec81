// What a browser remembers. Storage may throw, so a seat's secret is also kept in the page's address, from
// where it survives a reload and can move to another browser.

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

const SEAT = `seat ${location.pathname.toLowerCase().replace(/[/.]+$/, "")}`;

export const addressToken = () => /^#[a-z0-9]{24}$/.exec(location.hash)?.[0].slice(1) ?? null;
export const savedToken = () => recall(SEAT).slice(0, 24) || null;

/** @param {string} token */
export function keepSeatToken(token) {
  remember(SEAT, token);
  history.replaceState(history.state, "", `#${token}`);
}
