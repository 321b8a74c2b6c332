// The table, as an HTML <table> at the size that its box allows. Python measured it in ems.

import { keepOnly, make } from "./dom.js";
import { between, hasTurned, presence, progress, whenChanged, wipe } from "./motion.js";
/** @import { Cell, Motion, Scene, Table, Track, XY } from "./types.js" */

const LEAST_TEXT = 12;

/** @param {number[]} lengths */
const total = (lengths) => lengths.reduce((sum, length) => sum + length, 0);

/**
 * Measures the whole table if it can be read in the box, and otherwise the part that Python chose.
 * @param {Table} table
 * @param {XY} box
 * @param {number} largest
 */
function measured(table, box, largest) {
  const [first, head, row, below] = table.ems;
  /** @type {(rows: number[], columns: number[], note: string) => Measures} */
  const measure = (rows, columns, note) => {
    const widths = [first, ...columns.map((j) => table.columns[j][2])];
    const heights = [head, ...rows.map(() => row), note ? below : 0];
    const em = Math.min(largest, box[0] / total(widths), box[1] / total(heights));
    return { rows, columns, note, widths, heights, em };
  };
  const whole = measure([...table.rows.keys()], [...table.columns.keys()], table.note);
  const chosen = whole.em < LEAST_TEXT && table.kept ? measure(...table.kept) : whole;
  const em = Math.max(LEAST_TEXT, Math.floor(chosen.em));
  // Lengths are rounded down to whole pixels, as browsers do in a table.
  const [widths, heights] = [chosen.widths, chosen.heights].map((lengths) =>
    lengths.map((length) => Math.floor(length * em)),
  );
  return { ...chosen, widths, heights, em };
}

/**
 * @typedef {object} Measures
 * @property {number[]} rows
 * @property {number[]} columns
 * @property {string} note
 * @property {number[]} widths
 * @property {number[]} heights
 * @property {number} em
 */

/**
 * Puts a cell's element part of the way from one cell's place to another's.
 * @param {Cell} own The cell at which the element stands when it is not moved.
 * @param {HTMLElement} node
 * @param {[from: Cell, to: Cell]} way
 * @param {number} share
 */
function shift(own, node, [from, to], share) {
  const [x, y] = [between(from.x, to.x, share) - own.x, between(from.y, to.y, share) - own.y];
  node.style.transform = `translate(${x}px, ${y}px) scale(${between(from.em, to.em, share) / own.em})`;
}

export class Matrix {
  constructor() {
    this.element = make("div", { className: "hct-table" });
    this.table = this.element.appendChild(make("table", {}));
    this.body = this.table.createTBody();
    this.loose = this.element.appendChild(make("div", { ariaHidden: "true" }));
    /** @type {Map<string, HTMLTableRowElement>} By key. */
    this.lines = new Map();
    /** @type {Map<string, Cell>} By key. */
    this.cells = new Map();
  }

  /**
   * @param {Table} table
   * @param {Scene} scene
   * @param {XY} box
   * @param {number} largest The largest size of its text, in pixels.
   */
  show(table, scene, box, largest) {
    const { rows, columns, note, widths, heights, em } = measured(table, box, largest);
    const [width, height] = [total(widths), total(heights)];
    const [left, top] = [box[0] - width, box[1] - height].map((spare) => Math.max(0, spare >> 1));
    const { table: element } = this;
    element.style.cssText = `width:${width}px;font-size:${em}px;left:${left}px;top:${top}px`;
    if (note) element.createCaption().textContent = note;
    else element.deleteCaption();
    // Most cells of one beat are in the next too. Those that are kept need not be set again.
    const [olds, oldLines] = [this.cells, this.lines];
    this.cells = new Map();
    this.lines = new Map();
    let y = top;
    for (const [i, row] of [-1, ...rows].entries()) {
      const rowKey = table.rows[row]?.[0] ?? "";
      const line = oldLines.get(rowKey) ?? make("tr", {});
      line.style.height = `${heights[i]}px`;
      this.lines.set(rowKey, line);
      let x = left;
      const nodes = [-1, ...columns].map((column, j) => {
        const key = `${rowKey}:${table.columns[column]?.[0] ?? ""}`;
        const node = olds.get(key)?.node ?? make(row < 0 === column < 0 ? "td" : "th", {});
        const [role, text] = fill(node, table, [row, column], scene);
        if (!i) node.style.width = `${widths[j]}px`;
        // A row's head is held by its right end, and a column's by its foot.
        const held = { x: x + widths[j] * (j ? 0.5 : 1), y: y + heights[i] * (i ? 0.5 : 1) };
        /** @type {XY} */
        const size = [widths[j], heights[i]];
        this.cells.set(key, { ...held, left: x, top: y, size, em, role, text, node });
        x += widths[j];
        return node;
      });
      keepOnly(line, nodes);
      y += heights[i];
    }
    const [heads, ...lines] = this.lines.values();
    keepOnly(element.createTHead(), [heads]);
    keepOnly(this.body, lines);
    // One cell is in the tab order; the arrow keys lead to the others.
    const first = this.body.querySelector("td.best") ?? this.body.querySelectorAll("td")[1];
    first?.setAttribute("tabindex", "0");
    this.element.classList.toggle("hct-scrolls", width > box[0] || height > box[1]);
  }

  /**
   * A copy of a cell, outside the table.
   * @param {Cell} cell
   */
  copy({ left, top, size, em, role, text, node }) {
    const copy = make("div", { className: `hct-copy ${role}`, textContent: text });
    const place = `left:${left}px;top:${top}px;width:${size[0]}px;height:${size[1]}px`;
    copy.style.cssText = `${place};font-size:${em}px`;
    if (node.dataset.colour !== undefined) copy.dataset.colour = node.dataset.colour;
    return this.loose.appendChild(copy);
  }

  /**
   * The tracks that move the table's cells. A cell that only the previous table had is shown by a
   * copy.
   * @param {Map<string, Cell>} others The cells of the table that showed before.
   * @param {Motion} motion
   * @param {boolean} isForward
   * @param {Scene} scene
   */
  tracks(others, motion, isForward, { waiting }) {
    const [earlier, later] = isForward ? [others, this.cells] : [this.cells, others];
    /** @type {Track[]} */
    const tracks = [];
    for (const key of new Set([...earlier.keys(), ...later.keys()])) {
      const [from, to, own] = [earlier.get(key), later.get(key), this.cells.get(key)];
      if (from?.text && to?.text && own) {
        tracks.push(...inBoth(own, [{ ...from, role: waiting[to.role] ?? from.role }, to], key, motion));
        continue;
      }
      for (const cell of [from, to]) {
        if (!cell?.text) continue;
        const node = cell === own ? cell.node : this.copy(cell);
        const present = presence(motion, key, cell === to);
        // A new cell is there, empty, before its number comes.
        const waits = cell.role === "new" && key in motion.cues;
        const ground = waits ? presence(motion, "", true) : present;
        tracks.push(whenChanged(ground, (share) => wipe(node, share)));
        if (waits) tracks.push(whenChanged(present, (share) => node.classList.toggle("hct-blank", !share)));
      }
    }
    for (const [source, target, timing] of motion.trips) {
      const [from, to] = [later.get(source), later.get(target)];
      if (!from || !to) continue;
      const node = this.copy({ ...to, role: "best", text: from.text });
      const start = { ...from, x: from.left + from.size[0] / 2 };
      tracks.push(
        whenChanged(
          (time) => progress(timing, time),
          (share) => {
            node.style.visibility = share > 0 && share < 1 ? "" : "hidden";
            shift(to, node, [start, to], share);
          },
        ),
      );
    }
    return tracks;
  }

  // Puts every cell back as it stands in the still.
  settle() {
    this.loose.replaceChildren();
    for (const { node, role } of this.cells.values()) {
      node.style.transform = "";
      wipe(node, 1);
      if (node.matches("td")) node.className = role;
    }
  }
}

/**
 * @param {Cell} own
 * @param {[from: Cell, to: Cell]} way
 * @param {string} key
 * @param {Motion} motion
 * @returns {Track[]}
 */
function inBoth(own, [from, to], key, motion) {
  const { node } = own;
  /** @type {Track[]} */
  const tracks = [];
  if (from.x !== to.x || from.y !== to.y || from.em !== to.em) {
    const share = (/** @type {number} */ time) => progress(motion.move, time);
    tracks.push(whenChanged(share, (now) => shift(own, node, [from, to], now)));
  }
  if (key in motion.cues) {
    const role = (/** @type {number} */ time) => (hasTurned(motion, key, time) ? to : from).role;
    tracks.push(whenChanged(role, (now) => node.setAttribute("class", now)));
  }
  return tracks;
}

/**
 * Makes an element a head or a cell, and returns its role and its text.
 * @param {HTMLElement} node
 * @param {Table} table
 * @param {XY} place Its row and column, or -1 among the heads.
 * @param {Scene} scene
 */
function fill(node, table, [row, column], scene) {
  let [role, text] = ["", ""];
  /** @type {Record<string, string | number | null | undefined>} */
  let attributes = {};
  if (row >= 0 && column >= 0) {
    [role, text] = [table.roles[row][column], table.cells[row][column]];
    attributes = { tabindex: -1, "data-note": table.notes?.[row][column] };
  } else if (row >= 0 || column >= 0) {
    const [key, own] = row < 0 ? table.columns[column] : table.rows[row];
    const cluster = scene.clusters[Number(key)];
    const scope = row < 0 ? "col" : "row";
    [role, text] = [`hct-${scope}-head`, own ?? cluster?.[2] ?? ""];
    attributes = { scope, "data-span": cluster && `${cluster[0]} ${cluster[0] + cluster[1]}` };
  }
  for (const [name, value] of Object.entries({ class: role, ...attributes })) {
    if (value === null || value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  if (node.textContent !== text) node.textContent = text;
  return [role, text];
}
