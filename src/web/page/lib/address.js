// A view's state lives in the address, as in `#tetris?pieces=ito`, so that it can be reloaded,
// bookmarked and gone back to.

/**
 * One value of that state.
 * @template T
 * @typedef {object} Kept
 * @property {() => T} get
 * @property {(value: T) => void} set
 * @property {(follower: (value: T) => void) => void} follow Calls it now, and at each change.
 */

/** Browsers refuse over 100 changes of address in 10 s. After a burst, they come this far apart. */
const GAP_MILLISECONDS = 150;
const BURST = 25;

let visit = { view: "", keys: new URLSearchParams() };
let [due, timer] = [-Infinity, 0];

/** Takes up the address, and gives its view, or else the first. @param {string[]} views */
export function readAddress(views) {
  const [, named, query] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  clearTimeout(timer);
  visit = { view: views.includes(named) ? named : views[0], keys: new URLSearchParams(query) };
  save();
  return visit.view;
}

/** The address at which this tab left a view. @param {string} view */
export const lastAddress = (view) => sessionStorage.getItem(`#${view}`) ?? `#${view}`;

function save() {
  const query = String(visit.keys).replace(/%(2C|2F|3A|40|5B|5D)/g, decodeURIComponent);
  const address = `#${visit.view}${query && "?"}${query}`;
  sessionStorage.setItem(`#${visit.view}`, address);
  clearTimeout(timer);
  const now = performance.now();
  due = Math.max(due, now - BURST * GAP_MILLISECONDS);
  if (due > now) timer = window.setTimeout(save, due - now);
  else if (address !== location.hash) {
    due += GAP_MILLISECONDS;
    history.replaceState(null, "", address);
  }
}

/** @param {unknown} value */
const written = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/**
 * @template {{}} T
 * @param {string | null} text
 * @param {T} usual It stands in for whatever is not of its kind.
 * @returns {T}
 */
function read(text, usual) {
  try {
    const value = typeof usual === "string" ? text : JSON.parse(text ?? "null");
    return value?.constructor === usual.constructor ? value : usual;
  } catch {
    return usual;
  }
}

/**
 * The value under `key`, which is left out of the address while it is the `usual` one.
 * @template {{}} T
 * @param {string} key
 * @param {T} usual
 * @returns {Kept<T>}
 */
export function kept(key, usual) {
  const own = visit;
  let value = read(own.keys.get(key), usual);
  /** @type {((value: T) => void)[]} */
  const followers = [];
  return {
    get: () => value,
    set(next) {
      value = next;
      if (written(next) === written(usual)) own.keys.delete(key);
      else own.keys.set(key, written(next));
      if (own === visit) save();
      for (const follower of followers) follower(next);
    },
    follow(follower) {
      followers.push(follower);
      follower(value);
    },
  };
}
