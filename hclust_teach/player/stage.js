// The stage shows, highlights and moves the marks of a scene. Python computed all of them.

import { Caption, written } from "./caption.js";
import { partOf, required } from "./dom.js";
import { Clock, presence } from "./motion.js";
import { Panels } from "./panels.js";
import { Picture } from "./picture.js";
import { Matrix } from "./table.js";
/** @import { Beat, Drawn, Note, Scene, Span, Track } from "./types.js" */

/** @typedef {({ start: number, end: number, colour: number } | undefined)[]} Clusters By leaf. */

/**
 * The run of leaves that an element stands for, if it does.
 * @param {Element} node
 * @returns {Span | undefined}
 */
export function spanOf(node) {
  const numbers = node.getAttribute("data-span")?.split(" ").map(Number);
  return numbers && [numbers[0], numbers[1]];
}

/** @type {(drawn: Drawn, step: number) => boolean} */
const showsIn = ({ steps }, step) => !steps || (steps[0] <= step && step <= steps[1]);

export class Stage {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Beat | undefined} */
  #beat;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.panels = new Panels(this.find("panels"), this.find("picker"), () => this.redraw());
    this.matrix = new Matrix();
    this.caption = new Caption();
    this.clock = new Clock();
    /** @type {Map<string, Picture>} */
    this.pictures = new Map();
    /** @type {Picture[]} The pictures that have a place in the layout. */
    this.placed = [];
    /** @type {Drawn[]} */
    this.names = [];
    /** @type {Clusters} */
    this.clusters = [];
    this.em = 16;
    this.onDraw = () => {};
    this.panels.element.append(this.matrix.element, this.caption.element);
    new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.panels.element;
      const isChanged = String([clientWidth, clientHeight]) !== String(this.panels.size);
      // The redraw waits for the next frame, because a new layout may change the size again.
      if (this.#beat && clientWidth && isChanged) requestAnimationFrame(() => this.redraw());
    }).observe(this.panels.element);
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

  /** @param {Scene} scene */
  load(scene) {
    this.clock.finish();
    this.#scene = scene;
    this.#beat = undefined;
    const wanted = new Set(scene.forms.map((form) => form.panel));
    for (const [panel, { svg }] of this.pictures) {
      if (!wanted.has(panel) && this.pictures.delete(panel)) svg.remove();
    }
    for (const panel of wanted) {
      if (this.pictures.has(panel)) continue;
      const picture = new Picture(panel);
      this.pictures.set(panel, picture);
      this.matrix.element.before(picture.svg);
    }
    this.arrange();
  }

  arrange() {
    const { panels, scene } = this;
    panels.arrange(scene);
    this.em = parseFloat(getComputedStyle(panels.element).fontSize) || 16;
    this.placed = [];
    for (const picture of this.pictures.values()) {
      const place = panels.placeOf(picture.panel, true);
      panels.put(picture.svg, place);
      if (!place) continue;
      picture.fit(scene, [place[2], place[3]], this.em / 13.5);
      this.placed.push(picture);
    }
    if (this.caption.element.parentNode === panels.element) {
      panels.put(this.caption.element, panels.placeOf("caption", false));
    }
  }

  redraw() {
    if (!this.#beat) return;
    this.clock.finish();
    this.arrange();
    this.show(this.beat);
    this.caption.fitSoon();
  }

  /** @param {number} step */
  clustersAt(step) {
    /** @type {Clusters} */
    const clusters = new Array(this.scene.leaves.length);
    for (const [start, end, colour, first, last] of this.scene.colourings) {
      if (first <= step && step <= last) clusters.fill({ start, end, colour }, start, end);
    }
    return clusters;
  }

  /**
   * @param {Beat} beat
   * @param {number} rate The speed of the motion to this beat: 0 jumps, and below 0 goes back.
   */
  show(beat, rate = 0) {
    this.clock.finish();
    const { panels, matrix, scene } = this;
    const before = { beat: this.#beat, clusters: this.clusters, cells: matrix.cells };
    this.#beat = beat;
    this.clusters = this.clustersAt(beat.step);
    this.find("heading").textContent = beat.heading;
    written(this.find("row"), scene.rows[beat.number] ?? "", scene);
    this.find("scipy").hidden = !scene.rows[beat.number];
    const isExcerpt = Boolean(beat.table?.isExcerpt);
    this.pictures.get("heat")?.svg.classList.toggle("hct-off", !panels.placeOf("heat", isExcerpt));
    const place = beat.table ? panels.placeOf("matrix", isExcerpt) : undefined;
    panels.put(matrix.element, place);
    if (beat.table && place) matrix.show(beat.table, scene, [place[2], place[3]], 1.3 * this.em);
    this.tell(beat, false);
    if (rate && before.beat) this.move({ ...before, beat: before.beat }, rate);
    this.onDraw();
  }

  /**
   * Plays the motion between two beats. The page already holds the new still, so the tracks start
   * by making it look like the old one.
   * @param {{ beat: Beat, clusters: Clusters, cells: Matrix["cells"] }} before
   * @param {number} rate
   */
  move(before, rate) {
    const { beat, matrix, caption } = this;
    const isForward = rate > 0;
    const [earlier, later] = isForward ? [before.beat, beat] : [beat, before.beat];
    const motion = this.scene.motions[later.motion];
    /** @type {Track[]} */
    const tracks = isForward ? caption.tracks(motion) : [];
    if (motion.moves_table) {
      tracks.push(...matrix.tracks(before.cells, motion, isForward, this.scene));
    }
    /** @type {[Picture, Drawn][]} */
    const moved = [];
    for (const picture of this.placed) {
      tracks.push(...picture.tracks(earlier, later, motion));
      for (const drawn of earlier.step === later.step ? [] : picture.lasting) {
        const isLater = showsIn(drawn, later.step);
        if (isLater === showsIn(drawn, earlier.step) || !drawn.mark) continue;
        if (!drawn.shown) this.paint(drawn, true, before.clusters, before.beat.lit);
        const present = presence(motion, drawn.mark[2] ?? "", isLater);
        const node = /** @type {SVGElement} */ (drawn.node);
        tracks.push(picture.alone(node, drawn.mark, present, isLater));
        moved.push([picture, drawn]);
      }
    }
    this.root.classList.add("hct-moving");
    this.clock.run(tracks, motion.seconds, rate, () => {
      for (const [picture, drawn] of moved) {
        picture.restore(drawn);
        this.paint(drawn, showsIn(drawn, beat.step), this.clusters, beat.lit);
      }
      for (const picture of this.placed) picture.show(beat.marks[picture.index]);
      matrix.settle();
      caption.settle();
      this.root.classList.remove("hct-moving");
    });
  }

  /**
   * Draws what a beat or a cell's note has to say.
   * @param {Note} note
   * @param {boolean} alone Dims everything else.
   */
  tell({ caption, marks, lit }, alone) {
    this.caption.show(caption, this.scene);
    for (const picture of this.placed) {
      const own = marks[picture.index];
      picture.show(own.length ? own : this.beat.marks[picture.index]);
    }
    /** @type {NodeListOf<HTMLElement>} */
    const names = this.root.querySelectorAll("th[data-span], b[data-span]");
    this.names = [...names].map((node) => ({ node, span: spanOf(node) }));
    this.light(lit, alone);
  }

  /**
   * @param {Span[]} spans
   * @param {boolean} alone
   */
  light(spans, alone) {
    const { step } = this.beat;
    for (const some of [this.names, ...this.placed.map((picture) => picture.lasting)]) {
      for (const drawn of some) this.paint(drawn, showsIn(drawn, step), this.clusters, spans);
    }
    this.root.classList.toggle("hct-alone", alone);
  }

  /**
   * Shows or hides a mark, colours it and lights it. Only what has changed is written to the page.
   * @param {Drawn} drawn
   * @param {boolean} shown
   * @param {Clusters} clusters
   * @param {Span[]} spans The runs of leaves that are lit.
   */
  paint(drawn, shown, clusters, spans) {
    const { node, span } = drawn;
    if (shown !== drawn.shown) node.classList.toggle("hct-off", !shown);
    drawn.shown = shown;
    if (!shown || !span) return;
    const cluster = clusters[span[0]];
    const colour = cluster && span[1] <= cluster.end ? cluster.colour : "";
    const lit = spans.some(([start, end]) => start <= span[0] && span[1] <= end);
    if (colour !== drawn.colour) node.dataset.colour = String(colour);
    if (lit !== drawn.lit) node.classList.toggle("hct-lit", lit);
    drawn.colour = colour;
    drawn.lit = lit;
  }
}
