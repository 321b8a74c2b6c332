// One picture: the form that suits its box, stretched to fill it.

import { between, hasTurned, presence, progress, whenChanged, wipe } from "./motion.js";
import { elementFor, isSameKind, isText, makeSvg, partWay, shapeInto } from "./shapes.js";
/** @import { Beat, Drawn, Form, Mark, Motion, Scene, Stretcher, Track, XY } from "./types.js" */

/**
 * Maps positions along one axis to the stretched picture, and back. The frame becomes `scale` times
 * as long, the margins keep their size, and the whole is centred.
 * @param {[start: number, end: number]} frame
 * @param {number} scale
 * @param {number} spare
 */
function axis([start, end], scale, spare) {
  const gain = (scale - 1) * (end - start);
  const shift = (spare - gain) / 2;
  /** @type {(value: number, low: number, high: number) => number} */
  const within = (value, low, high) => Math.max(0, Math.min(1, (value - low) / (high - low)));
  return {
    /** @param {number} own */
    to: (own) => shift + own + gain * within(own, start, end),
    /** @param {number} shown */
    from: (shown) => shown - shift - gain * within(shown - shift, start, end + gain),
  };
}

/**
 * The marks by key and by their order among those of that key, such as "cut#1".
 * @param {Mark[]} marks
 */
function byKey(marks) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return new Map(
    marks.map((mark) => {
      const key = mark[2] ?? "";
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return [`${key}#${seen.get(key)}`, mark];
    }),
  );
}

/** @param {Form} form */
function spotsOf({ leafLine, over }) {
  /** @type {Map<number, number[]>} */
  const spots = new Map();
  if (leafLine) {
    const [[start, end], [x0, y0, x1, y1]] = leafLine;
    for (let leaf = start; leaf < end; leaf++) {
      const share = (leaf - start + 0.5) / (end - start);
      spots.set(leaf, [between(x0, x1, share), between(y0, y1, share)]);
    }
  }
  for (const [role, [, [spot]], , span] of over) {
    if (span && (role === "point" || role === "speck")) spots.set(span[0], spot);
  }
  return spots;
}

export class Picture {
  /** @param {string} panel */
  constructor(panel) {
    this.panel = panel;
    // The element outlives its scene, so that a drag can go on while new scenes arrive.
    this.svg = /** @type {SVGSVGElement} */ (makeSvg("svg"));
    this.svg.setAttribute("role", "img");
    this.svg.dataset.panel = panel;
    this.ofBeat = makeSvg("g");
    this.ofBeat.setAttribute("class", "hct-beat");
    this.found = makeSvg("g");
    this.pointed = makeSvg("g");
    for (const layer of [this.found, this.pointed]) layer.setAttribute("class", "hct-rings");
    /** @type {Map<number, number[]>} Each leaf's position, in a shape's units. */
    this.spots = new Map();
    /** @type {Drawn[]} */
    this.lasting = [];
    /** @type {Form | undefined} */
    this.form = undefined;
    // The index of the form in use, among the scene's forms.
    this.index = 0;
    this.zoom = 1;
    this.axes = [axis([0, 1], 1, 0), axis([0, 1], 1, 0)];
    /** @type {Stretcher} */
    this.at = (x, y) => [x, y];
    /** @type {Mark[] | undefined} */
    this.shown = undefined;
  }

  /**
   * @param {Scene} scene
   * @param {XY} box In pixels.
   * @param {number} largest How many pixels a unit may be.
   */
  fit(scene, [width, height], largest) {
    const own = scene.forms.filter((form) => form.panel === this.panel);
    /** @param {Form} form */
    const room = ({ size }) => Math.min(width / size[0], height / size[1]);
    const form = own.find((one) => room(one) >= 0.98) ?? own[own.length - 1];
    this.form = form;
    this.index = scene.forms.indexOf(form);
    this.zoom = Math.max(1, Math.min(largest, room(form)));
    const size = [width / this.zoom, height / this.zoom];
    const { frame } = form;
    const spares = size.map((length, i) => length - form.size[i]);
    const scales = spares.map((spare, i) => Math.max(0.3, 1 + spare / (frame[i + 2] - frame[i])));
    if (form.keepsShape) scales.fill(Math.min(...scales));
    this.axes = spares.map((spare, i) => axis([frame[i], frame[i + 2]], scales[i], spare));
    const [across, down] = this.axes;
    this.at = (x, y) => [
      Math.round(100 * across.to(x / scene.fine)) / 100,
      Math.round(100 * down.to(y / scene.fine)) / 100,
    ];
    this.svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    this.svg.setAttribute("aria-label", form.description);
    this.lasting = [];
    const [under, over] = [form.under, form.over].map((marks) => {
      const layer = makeSvg("g");
      for (const mark of marks) {
        const node = layer.appendChild(this.node(mark));
        if (mark[3] || mark[4]) this.lasting.push({ node, span: mark[3], steps: mark[4], mark });
      }
      return layer;
    });
    this.shown = undefined;
    this.spots = spotsOf(form);
    this.svg.replaceChildren(under, this.ofBeat, over, this.found, this.pointed);
  }

  /**
   * Returns a function that turns a position in the picture into one on the screen.
   * @returns {(spot: number[]) => XY}
   */
  toScreen() {
    const { left, top, width } = this.svg.getBoundingClientRect();
    const unit = width / this.svg.viewBox.baseVal.width;
    return (spot) => {
      const [x, y] = this.at(spot[0], spot[1]);
      return [left + x * unit, top + y * unit];
    };
  }

  /**
   * The leaf that is nearest to a pointer, if any is within `reach` pixels.
   * @param {MouseEvent} event
   * @param {number} reach
   */
  leafAt({ clientX, clientY }, reach) {
    const onScreen = this.toScreen();
    let [nearest, least] = [-1, reach];
    for (const [leaf, spot] of this.spots) {
      const [x, y] = onScreen(spot);
      const away = Math.hypot(x - clientX, y - clientY);
      if (away < least) [nearest, least] = [leaf, away];
    }
    return nearest < 0 ? undefined : nearest;
  }

  /** @param {number | undefined} leaf The leaf to circle, or undefined for none. */
  circle(leaf) {
    const spot = this.spots.get(leaf ?? -1);
    if (spot || this.pointed.firstChild) {
      this.pointed.replaceChildren(...(spot ? [this.node(["spot", ["dots", [spot], 7]])] : []));
    }
  }

  /**
   * Puts a ring round each of these leaves. The leaf `named` gets a bold ring and its name.
   * @param {number[]} leaves
   * @param {number | undefined} named
   * @param {string} name
   */
  ring(leaves, named, name) {
    const spots = leaves.flatMap((leaf) => this.spots.get(leaf) ?? []);
    if (!spots.length && !this.found.firstChild) return;
    const spot = this.spots.get(named ?? -1);
    this.found.replaceChildren(spots.length > 2 ? this.node(["match", ["dots", [spots], 5]]) : "");
    if (!spot) return;
    this.found.append(this.node(["found", ["dots", [spot], 8]]));
    const isNamed = this.lasting.some(({ node, span }) => span?.[0] === named && node.matches(".hct-label, .hct-name"));
    if (isNamed) return;
    const third = Math.floor((3 * this.at(spot[0], spot[1])[0]) / this.svg.viewBox.baseVal.width);
    const label = this.node(["value", ["text", [spot], 13, name, ["start", "middle"][third] ?? "end"]]);
    label.setAttribute("dy", "-18");
    this.found.append(label);
  }

  /** @param {Mark} mark */
  node([role, shape, , span]) {
    const node = elementFor(shape);
    node.setAttribute("class", `hct-${role}`);
    if (span) node.setAttribute("data-span", span.join(" "));
    shapeInto(node, shape, this.at);
    return node;
  }

  /** @param {Mark[]} marks The marks of a beat, or of a cell's note. */
  show(marks) {
    if (marks !== this.shown) this.ofBeat.replaceChildren(...marks.map((mark) => this.node(mark)));
    this.shown = marks;
  }

  /**
   * Where a pointer event is, in the form's own units.
   * @param {MouseEvent} event
   * @returns {XY}
   */
  place({ clientX, clientY }) {
    const { left, top, width } = this.svg.getBoundingClientRect();
    // A slide show may scale the whole page.
    const unit = width / this.svg.viewBox.baseVal.width;
    return [this.axes[0].from((clientX - left) / unit), this.axes[1].from((clientY - top) / unit)];
  }

  /**
   * The track that brings in, or takes away, a mark that only one of the two beats has.
   * @param {SVGElement} node
   * @param {Mark} mark
   * @param {(time: number) => number} present
   * @param {boolean} isLater
   * @returns {Track}
   */
  alone(node, [, shape, , , , origin, fate], present, isLater) {
    const from = isLater ? origin : fate;
    return whenChanged(present, (share) => {
      node.style.visibility = share > 0 ? "" : "hidden";
      if (from) shapeInto(node, partWay(from, shape, share), this.at);
      else if (isText(shape)) wipe(node, share);
      else if (shape[0] !== "dots") node.style.opacity = share < 1 ? String(share) : "";
      else shapeInto(node, ["dots", shape[1], share * (shape[2] ?? 0)], this.at);
    });
  }

  /** @param {Drawn} drawn */
  restore({ node, mark }) {
    node.removeAttribute("style");
    if (mark && node instanceof SVGElement) shapeInto(node, mark[1], this.at);
  }

  /**
   * Shows both beats' own marks, and returns the tracks that move them.
   * @param {Beat} earlier
   * @param {Beat} later
   * @param {Motion} motion
   */
  tracks(earlier, later, motion) {
    const olds = byKey(earlier.marks[this.index]);
    /** @type {Track[]} */
    const tracks = [];
    /** @type {(mark: Mark, isLater: boolean, until?: number) => void} */
    const addAlone = (mark, isLater, until = Infinity) => {
      const present = presence(motion, mark[2] ?? "", isLater);
      const node = this.ofBeat.appendChild(this.node(mark));
      tracks.push(this.alone(node, mark, (time) => (time < until ? present(time) : 0), isLater));
    };
    this.show([]);
    for (const [place, mark] of byKey(later.marks[this.index])) {
      const old = mark[2] ? olds.get(place) : undefined;
      if (old) tracks.push(this.inBoth(old, mark, motion));
      else addAlone(mark, true);
      if (old) olds.delete(place);
    }
    for (const old of olds.values()) addAlone(old, false);
    for (const mark of later.passing?.[this.index] ?? []) {
      addAlone(mark, true, motion.ends[mark[2] ?? ""]);
    }
    return tracks;
  }

  /**
   * @param {Mark} old
   * @param {Mark} mark
   * @param {Motion} motion
   * @returns {Track}
   */
  inBoth(old, mark, motion) {
    const node = this.ofBeat.appendChild(this.node(mark));
    const from = isSameKind(old[1], mark[1]) ? old[1][1] : mark[1][1];
    return (time) => {
      const [role, [, , , text]] = hasTurned(motion, mark[2] ?? "", time) ? mark : old;
      const shape = partWay(from, mark[1], progress(motion.move, time));
      shape[3] = text;
      node.setAttribute("class", `hct-${role}`);
      shapeInto(node, shape, this.at);
    };
  }
}
