// A player's place in a page's address: step=3 is the end of step 3, and &beat=1 after that is the
// step's first beat.

/** @import { Place } from "./player.js" */

/** @type {number | undefined} */
let addressRetry;

/**
 * @param {URLSearchParams} address
 * @param {number} usualStep
 * @returns {Place}
 */
export function placeIn(address, usualStep) {
  /** @type {(name: string, usual: number) => number} */
  const count = (name, usual) => Math.max(0, parseInt(address.get(name) ?? String(usual)) || 0);
  const step = count("step", usualStep);
  const into = step > 0 ? count("beat", 0) : 0;
  return { step: into ? step - 1 : step, into };
}

/**
 * @param {string} rest The address's other fields.
 * @param {Place} place
 */
export function addressOf(rest, { step, into }) {
  const own = into ? `step=${step + 1}&beat=${into}` : `step=${step}`;
  return `#${rest}${rest && "&"}${own}`;
}

/** @param {string} address */
export function showAddress(address, again = true) {
  clearTimeout(addressRetry);
  try {
    history.replaceState(null, "", address);
  } catch {
    // A sandboxed frame never allows this, and Safari only 100 times in 10 seconds.
    if (again) addressRetry = setTimeout(() => showAddress(address, false), 10_000);
  }
}
