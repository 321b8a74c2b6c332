// A menu whose choices come from Python.

import { make } from "./dom.js";
/** @import { Options } from "./types.js" */

/** @type {WeakMap<HTMLSelectElement, string>} */
const listedOptions = new WeakMap();

/**
 * Adds a menu to an element, or refreshes the one of that name.
 * @param {HTMLElement} parent
 * @param {string} name
 * @param {Options} options
 * @param {string | null} chosen
 * @param {(choice: string) => void} onChoice
 */
export function showMenu(parent, name, options, chosen, onChoice) {
  const select =
    [...parent.querySelectorAll("select")].find((other) => other.title === name) ??
    parent.appendChild(make("select", { ariaLabel: name, title: name }));
  const listed = JSON.stringify(options);
  if (listed !== listedOptions.get(select)) {
    const entries = Object.entries(options);
    select.replaceChildren(...entries.map(([value, rest]) => make("option", { value, ...rest })));
  }
  listedOptions.set(select, listed);
  if (chosen === null) select.selectedIndex = -1;
  else select.value = chosen;
  select.hidden = select.length < 2;
  select.onchange = () => onChoice(select.value);
}
