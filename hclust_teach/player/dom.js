// Making elements and finding them.

/**
 * Returns the value, and throws an error if it is missing.
 * @template T
 * @param {T | null | undefined} value
 */
export function required(value) {
  if (value === null || value === undefined) throw new Error("A part of the player is missing.");
  return value;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * The element of class `hct-<name>`.
 * @param {HTMLElement} root
 * @param {string} name
 */
export function partOf(root, name) {
  /** @type {HTMLElement | null} */
  const part = root.querySelector(`.hct-${name}`);
  return required(part);
}

/** @param {Event} event An event whose target is an element. */
export const targetOf = (event) => /** @type {Element} */ (event.target);

/** @param {HTMLTableCellElement} cell */
export const rowOf = (cell) => required(cell.closest("tr"));

/** @param {HTMLTableCellElement} cell */
export const tableOf = (cell) => required(cell.closest("table"));

/**
 * Tells the style sheet how much of the page shows, where that is not the window's height.
 * @param {HTMLElement} root
 */
export function followWindow(root) {
  // A notebook that puts each output in a frame makes the frame as high as the output.
  if (window !== top) root.style.setProperty("--hct-window", "660px");
  /** @type {Element | null} */
  let followed = null;
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      const notebook = root.closest(".jp-WindowedPanel-outer");
      if (followed && followed !== notebook) observer.unobserve(followed);
      if (notebook && followed !== notebook) observer.observe(notebook);
      followed = notebook;
      const height = notebook?.clientHeight;
      if (height) root.style.setProperty("--hct-window", `${height}px`);
    }),
  );
  observer.observe(root);
}

/**
 * Gives an element these children, without disturbing those that it has already.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function keepOnly(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  for (const [i, child] of children.entries()) {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  }
}
