// The stage shows, hides and highlights the marks of a scene. Python computed all of them.

import { partOf, required, rowOf, tableOf } from "./dom.js";
/** @import { Beat, Note, Scene, Span } from "./types.js" */

/**
 * An element, and how it was last drawn, so that only changes reach the page.
 * @typedef {object} Mark
 * @property {HTMLElement | SVGElement} node
 * @property {Span} [span] Its run of leaves, [start, end).
 * @property {[number, number]} [steps] The steps in which it shows, [first, last].
 * @property {boolean} [shown]
 * @property {number | ""} [colour]
 * @property {boolean} [lit]
 */

/**
 * The two numbers in an attribute, if the element has it.
 * @param {Element} node
 * @param {string} attribute
 * @returns {[number, number] | undefined}
 */
function pairIn(node, attribute) {
  const numbers = node.getAttribute(attribute)?.split(" ").map(Number);
  return numbers && [numbers[0], numbers[1]];
}

export class Stage {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Beat | undefined} */
  #beat;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {Record<string, SVGSVGElement>} */
    this.panels = {};
    /** @type {Record<string, string>} What each panel's middle layer holds. */
    this.drawn = {};
    /** @type {Mark[]} */
    this.marks = [];
    /** @type {Mark[]} */
    this.names = [];
    /** @type {({ start: number, end: number, colour: number } | undefined)[]} By leaf. */
    this.clusters = [];
    this.fitting = 0;
  }

  get scene() {
    return required(this.#scene);
  }

  get beat() {
    return required(this.#beat);
  }

  /** @param {string} name */
  find(name) {
    return partOf(this.root, name);
  }

  /**
   * @param {string} selector
   * @returns {Mark[]}
   */
  track(selector) {
    /** @type {NodeListOf<HTMLElement | SVGElement>} */
    const nodes = this.root.querySelectorAll(selector);
    return [...nodes].map((node) => ({
      node,
      span: pairIn(node, "data-span"),
      steps: pairIn(node, "data-steps"),
    }));
  }

  /** @param {Scene} scene */
  load(scene) {
    this.#scene = scene;
    this.root.dataset.layout = scene.layout;
    this.root.style.setProperty("--columns", String(Object.keys(scene.panels).length));
    for (const [name, svg] of Object.entries(this.panels)) {
      if (scene.panels[name]) continue;
      svg.remove();
      delete this.panels[name];
    }
    for (const [name, panel] of Object.entries(scene.panels)) {
      // A panel's element outlives its scene, so that a drag can go on while scenes arrive.
      this.panels[name] ??= this.newPanel(name);
      const svg = this.panels[name];
      svg.setAttribute("viewBox", `0 0 ${panel.width} ${panel.height}`);
      svg.setAttribute("aria-label", panel.description);
      svg.dataset.drag = panel.handle?.axis ?? "";
      svg.innerHTML = `<g>${panel.under}</g><g class="hct-beat"></g><g>${panel.over}</g>`;
    }
    this.drawn = {};
    this.marks = this.track("svg [data-span], svg [data-steps]");
  }

  /** @param {string} name */
  newPanel(name) {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    svg.setAttribute("role", "img");
    svg.dataset.panel = name;
    if (name === "heat") this.find("matrix").append(svg);
    else if (name === "points") this.find("matrix").before(svg);
    else this.find("caption").before(svg);
    return svg;
  }

  /** @param {Beat} beat */
  show(beat) {
    this.#beat = beat;
    this.clusters = new Array(this.scene.leaves);
    for (const [start, end, colour, first, last] of this.scene.colourings) {
      if (first <= beat.step && beat.step <= last) {
        this.clusters.fill({ start, end, colour }, start, end);
      }
    }
    this.find("heading").textContent = beat.heading;
    this.find("table").innerHTML = beat.table ?? "";
    this.find("matrix").classList.toggle("hct-excerpt", beat.excerpt);
    this.find("row").innerHTML = this.scene.rows[beat.number] ?? "";
    this.find("scipy").hidden = !this.scene.rows[beat.number];
    this.tell(beat, false);
  }

  /**
   * Draws what a beat or a cell's note has to say.
   * @param {Note} note
   * @param {boolean} alone Dims everything else.
   */
  tell({ caption, marks, lit }, alone) {
    if (caption !== this.caption) this.find("caption").innerHTML = caption;
    /** @type {string | undefined} */
    this.caption = caption;
    for (const [name, svg] of Object.entries(this.panels)) {
      const markup = marks[name] ?? this.beat.marks[name] ?? "";
      if (markup !== this.drawn[name]) svg.children[1].innerHTML = markup;
      this.drawn[name] = markup;
    }
    this.names = this.track("th[data-span], b[data-span]");
    this.light(lit, alone);
    // Measured just before painting, so that a quick drag lays the page out once a frame.
    cancelAnimationFrame(this.fitting);
    this.fitting = requestAnimationFrame(() => this.fitCaption());
  }

  fitCaption() {
    const box = this.find("caption");
    for (const shrink of ["1", "0.86", "0.74"]) {
      box.style.setProperty("--shrink", shrink);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }

  /**
   * @param {Span[]} spans
   * @param {boolean} alone
   */
  light(spans, alone) {
    const step = this.beat.step;
    for (const mark of [...this.marks, ...this.names]) {
      const { node, span, steps } = mark;
      const shown = !steps || (steps[0] <= step && step <= steps[1]);
      if (shown !== mark.shown) node.classList.toggle("hct-off", !shown);
      mark.shown = shown;
      if (!shown || !span) continue;
      const cluster = this.clusters[span[0]];
      const colour = cluster && span[1] <= cluster.end ? cluster.colour : "";
      const lit = spans.some(([start, end]) => start <= span[0] && span[1] <= end);
      if (colour !== mark.colour) node.dataset.colour = String(colour);
      if (lit !== mark.lit) node.classList.toggle("hct-lit", lit);
      mark.colour = colour;
      mark.lit = lit;
    }
    this.root.classList.toggle("hct-alone", alone);
  }

  /**
   * Explains the cell, or lights the cluster, that this element belongs to.
   * @param {Element | null} target
   */
  point(target) {
    /** @type {HTMLTableCellElement | null | undefined} */
    const cell = target?.closest("tbody td");
    const owner = target?.closest("[data-span]");
    const note = cell?.dataset.note && this.scene.notes[Number(cell.dataset.note)];
    if (note) {
      this.tell(note, true);
      return;
    }
    if (this.caption !== this.beat.caption) this.tell(this.beat, false);
    /** @type {Span[]} */
    let spans = [];
    if (cell) spans = this.spansOf(cell);
    else if (owner) spans = [this.clusterOf(owner)];
    this.light(spans.length ? spans : this.beat.lit, spans.length > 0);
  }

  /** @param {HTMLTableCellElement} cell */
  spansOf(cell) {
    const heads = [rowOf(cell).cells[0], tableOf(cell).rows[0].cells[cell.cellIndex]];
    return heads.map((head) => pairIn(head, "data-span")).filter((span) => span !== undefined);
  }

  /**
   * A point in a picture stands for its whole cluster.
   * @param {Element} node
   * @returns {Span}
   */
  clusterOf(node) {
    const [start, end] = required(pairIn(node, "data-span"));
    const cluster = end - start === 1 && node.closest("svg") && this.clusters[start];
    return cluster ? [cluster.start, cluster.end] : [start, end];
  }

  /**
   * Where a pointer event is, in a panel's own units.
   * @param {SVGSVGElement} svg
   * @param {MouseEvent} event
   */
  place(svg, event) {
    const toPanel = required(svg.getScreenCTM()).inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toPanel);
  }
}
