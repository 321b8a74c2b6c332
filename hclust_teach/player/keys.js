// Which keys are the player's, and what they do.

import { rowOf, tableOf, targetOf } from "./dom.js";
/** @import { Player } from "./player.js" */

/** @type {Record<string, [down: number, right: number]>} */
export const ARROWS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** @type {Record<string, number>} */
const BEATS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -1,
  PageDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Plain keys belong to the player. The host keeps Ctrl+S and the like, Shift+Enter and Escape.
 * @param {KeyboardEvent} event
 */
export function isForHost({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  return ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
}

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 */
export function hearKey(player, event) {
  const { key } = event;
  if (key === "Escape") {
    if (player.pointer.selected) player.pointer.select(null);
    /** @type {HTMLElement} */
    const around = player.host.closest("[tabindex]") ?? player.root;
    around.focus({ preventScroll: true });
  }
  if (isForHost(event)) return;
  // On a slide, a clicker goes through the beats and then on to the next slide.
  const isPastTheEnd = key.startsWith("Page") && !player.scene.beats[player.index + BEATS[key]];
  if (isPastTheEnd && player.host.closest(".reveal")) {
    player.focused?.blur();
    return;
  }
  // In a notebook, a plain key that got past the player could delete its cell.
  event.stopPropagation();
  if (!event.defaultPrevented && obey(player, key, targetOf(event))) event.preventDefault();
}

/**
 * Acts on a key, and returns whether it meant anything to the player. Other keys are left to the
 * focused control.
 * @param {Player} player
 * @param {string} key
 * @param {Element} target
 */
function obey(player, key, target) {
  const cell = target.closest("td");
  if (cell === target && ARROWS[key]) {
    const [down, right] = ARROWS[key];
    const next = tableOf(cell).rows[rowOf(cell).rowIndex + down]?.cells[cell.cellIndex + right];
    if (next?.matches("tbody td")) next.focus();
    return true;
  }
  if (player.find("controls").hidden || target.matches(".hct-members")) return false;
  const movesItself = target.matches("input, select") && !key.startsWith("Page");
  if (key in BEATS && !movesItself) player.goBy(BEATS[key]);
  else if (key === " " && !target.matches("button, select, summary, [type=search]")) player.find("play").click();
  else return false;
  return true;
}
