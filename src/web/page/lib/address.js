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
/** The address as this visit last read or wrote it. */
let held = "";

/** A link or Back changes the address at once, but the page hears of it later. */
const isLeft = () => location.hash !== held;

/** Takes up the address, and gives its view, or else the first. @param {string[]} views */
export function readAddress(views) {
  const [, named, query] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  clearTimeout(timer);
  held = location.hash;
  visit = { view: views.includes(named) ? named : views[0], keys: new URLSearchParams(query) };
  save();
  return visit.view;
}

/** The address at which this tab left a view. @param {string} view */
export const lastAddress = (view) => sessionStorage.getItem(`#${view}`) ?? `#${view}`;

/** Makes the present state one that Back returns to. */
export function leaveForBack() {
  if (isLeft()) return;
  replaceAddress(presentAddress());
  history.pushState(null, "", held);
}

/** @param {string} address */
function replaceAddress(address) {
  history.replaceState(null, "", address);
  held = location.hash;
}

function presentAddress() {
  const query = String(visit.keys).replace(/%(2C|2F|3A|40|5B|5D)/g, decodeURIComponent);
  return `#${visit.view}${query && "?"}${query}`;
}

function save() {
  const address = presentAddress();
  sessionStorage.setItem(`#${visit.view}`, address);
  clearTimeout(timer);
  if (isLeft()) return;
  const now = performance.now();
  due = Math.max(due, now - BURST * GAP_MILLISECONDS);
  if (due > now) timer = window.setTimeout(save, due - now);
  else if (address !== held) {
    due += GAP_MILLISECONDS;
    replaceAddress(address);
  }
}

/** @param {unknown} value */
const written = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** Whether `value` and all its members are of the example's kinds. @type {(value: any, example: any) => boolean} */
const isLike = (value, example) =>
  value?.constructor === example.constructor &&
  (typeof example !== "object" ||
    Object.values(value).every((member) => isLike(member, Object.values(example)[0])));

/** @type {<T>(text: string | null, example: T) => T | null} */
function read(text, example) {
  try {
    const value = typeof example === "string" ? text : JSON.parse(text ?? "null");
    return isLike(value, example) ? value : null;
  } catch {
    return null;
  }
}

/**
 * The value under `key`, which is left out of the address while it is the `usual` one.
 * @template {{}} T
 * @param {string} key
 * @param {T} usual It also stands in for whatever is not like the `example`.
 * @param {T} [example] An empty list or table needs one with a member.
 * @returns {Kept<T>}
 */
export function kept(key, usual, example = usual) {
  const home = visit;
  let value = read(home.keys.get(key), example) ?? usual;
  /** @type {((value: T) => void)[]} */
  const followers = [];
  return {
    get: () => value,
    set(next) {
      value = next;
      if (written(next) === written(usual)) home.keys.delete(key);
      else home.keys.set(key, written(next));
      if (home === visit) save();
      for (const follower of followers) follower(next);
    },
    follow(follower) {
      followers.push(follower);
      follower(value);
    },
  };
}
