// Pointing, tapping and dragging: a cell is explained, a point or cluster named, or the cut moved.

import { make, required, rowOf, tableOf, targetOf } from "./dom.js";
import { spanOf } from "./stage.js";
import { Tip } from "./tip.js";
/** @import { Picture } from "./picture.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Stretch, Subject } from "./types.js" */

const REACH = { mouse: 11, finger: 20 }; // How near to a point, in pixels, is pointing at it.

export class Pointer {
  /**
   * @param {Stage} stage
   * @param {(step: number) => void} goToStep
   */
  constructor(stage, goToStep) {
    const { root } = stage;
    this.stage = stage;
    this.goToStep = goToStep;
    /** @type {Subject | null} What was clicked, tapped or found. */
    this.selected = null;
    /** @type {Element | number | null} The element or the leaf that the mouse is on. */
    this.under = null;
    this.grip = stage.panels.element.appendChild(make("div", { className: "hct-grip" }));
    this.tip = new Tip(stage);
    /** @param {PointerEvent} event */
    const onMouse = (event) => {
      // While cells slide under a resting pointer, it is not pointing at them.
      if (event.pointerType !== "mouse" || event.buttons || stage.clock.isRunning) return;
      const subject = this.subjectOf(event);
      const under = subject?.leaf ?? targetOf(event);
      if (under !== this.under) this.point(targetOf(event), subject);
      this.under = under;
    };
    root.onpointerover = onMouse;
    root.addEventListener("pointermove", (event) => targetOf(event).closest("svg") && onMouse(event));
    root.onpointerleave = (event) => {
      this.under = null;
      if (event.pointerType === "mouse" && !stage.clock.isRunning) this.point(null);
    };
    root.addEventListener("focusin", (event) => {
      if (targetOf(event).matches("td")) this.point(targetOf(event));
    });
    root.addEventListener("focusout", (event) => {
      if (targetOf(event).matches("td") && event.relatedTarget) this.point(null);
    });
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("pointerdown", (event) => this.press(event));
  }

  // Clears the selection, and puts the grip on the cut's knob. It is called for each new still.
  reset() {
    const { stage, grip } = this;
    this.selected = null;
    this.under = null;
    this.tip.hide();
    for (const picture of stage.placed) picture.circle(undefined);
    const tree = stage.placed.find((picture) => picture.panel === "dendrogram");
    const knob = tree && stage.beat.marks[tree.index].find(([role]) => role === "handle");
    grip.hidden = !knob;
    if (!tree || !knob) return;
    const [[x, y]] = knob[1][1];
    const corner = required(stage.panels.placeOf(tree.panel, true));
    const [left, top] = tree.at(x, y).map((length, i) => `${corner[i] + length * tree.zoom}px`);
    Object.assign(grip.style, { left, top });
  }

  /**
   * Explains the cell that this element is in, or lights and names the subject.
   * @param {Element | null} target
   * @param {Subject | null} subject
   */
  point(target, subject = null) {
    const { stage } = this;
    stage.clock.finish();
    /** @type {HTMLTableCellElement | null | undefined} */
    const cell = target?.closest("tbody td");
    const note = cell?.dataset.note && stage.scene.notes[Number(cell.dataset.note)];
    const shown = cell ? null : (subject ?? this.selected);
    const stays = String(shown?.cluster) === String(this.selected?.cluster);
    for (const picture of stage.placed) picture.circle(shown?.isBrief ? undefined : shown?.leaf);
    if (!shown) this.tip.hide();
    else if (!this.tip.element.contains(target)) this.tip.show(shown, stays);
    if (note) {
      stage.tell(note, true);
      return;
    }
    if (stage.caption.passage !== stage.beat.caption) stage.tell(stage.beat, false);
    let spans = shown ? [shown.cluster] : [];
    if (cell) {
      const heads = [rowOf(cell).cells[0], tableOf(cell).rows[0].cells[cell.cellIndex]];
      spans = heads.map(spanOf).filter((span) => span !== undefined);
    }
    stage.light(spans.length ? spans : stage.beat.lit, spans.length > 0);
  }

  /** @param {Subject | null} subject */
  select(subject) {
    this.selected = subject;
    this.point(null);
  }

  /**
   * The subject for a point or a leaf in a picture, which stands for its whole cluster.
   * @param {Picture} picture
   * @param {number} leaf
   * @returns {Subject}
   */
  ofLeaf(picture, leaf) {
    const { start, end } = this.stage.clusters[leaf] ?? { start: leaf, end: leaf + 1 };
    const [x, y] = picture.toScreen()(required(picture.spots.get(leaf)));
    const [near, panel] = [new DOMRect(x - 8, y - 8, 16, 16), picture.svg.getBoundingClientRect()];
    return { cluster: [start, end], leaf, near: this.inRoom(near), panel: this.inRoom(panel) };
  }

  /**
   * A rectangle measured from the panels' corner, so that it stays right when the page scrolls.
   * @param {DOMRect} onScreen
   */
  inRoom({ left, top, width, height }) {
    const room = this.stage.panels.element.getBoundingClientRect();
    return new DOMRect(left - room.left, top - room.top, width, height);
  }

  /**
   * What an event points at. A name that is hit comes first, then the nearest point, then a ring or
   * a bracket that is hit.
   * @param {MouseEvent} event
   * @returns {Subject | null}
   */
  subjectOf(event) {
    const target = targetOf(event);
    const owner = target.closest("[data-span]");
    const span = owner && spanOf(owner);
    const picture = this.stage.pictures.get(target.closest("svg")?.dataset.panel ?? "");
    const isFinger = "pointerType" in event && event.pointerType === "touch";
    const isName = span && span[1] - span[0] === 1 && owner.matches("text");
    const leaf = isName ? span[0] : picture?.leafAt(event, isFinger ? REACH.finger : REACH.mouse);
    if (picture && leaf !== undefined) return this.ofLeaf(picture, leaf);
    if (!span) return null;
    const near = this.inRoom(owner.getBoundingClientRect());
    return { cluster: span, near, shown: owner.textContent };
  }

  /** @param {MouseEvent} event */
  click(event) {
    const target = targetOf(event);
    if (!target.closest(".hct-panels, .hct-caption") || target === this.grip) return;
    if (this.tip.element.contains(target)) return;
    const chart = this.stage.pictures.get("chart");
    if (chart?.svg.contains(target)) {
      this.follow(chart, event);
      return;
    }
    const subject = this.subjectOf(event);
    // During a motion, a click on empty space only takes the focus, and lets the motion run.
    if (!subject && !this.selected && !target.closest("td") && this.stage.clock.isRunning) return;
    this.selected = subject;
    this.point(target);
  }

  /**
   * A finger drags the cut by its knob, and scrolls the page anywhere else. A mouse can also drag
   * from anywhere in the dendrogram or the chart.
   * @param {PointerEvent} event
   */
  press(event) {
    const target = targetOf(event);
    const isGrip = target === this.grip;
    const picture = this.stage.pictures.get(
      isGrip ? "dendrogram" : (target.closest("svg")?.dataset.panel ?? ""),
    );
    if (event.button || !picture?.form?.handle || !(isGrip || event.pointerType === "mouse")) return;
    const held = isGrip ? this.grip : picture.svg;
    const dragging = new AbortController();
    const { signal } = dragging;
    /** @param {PointerEvent} moved */
    const onMove = (moved) => {
      const away = Math.hypot(moved.clientX - event.clientX, moved.clientY - event.clientY);
      if (away < 4 && !held.hasPointerCapture(event.pointerId)) return;
      held.setPointerCapture(event.pointerId);
      this.follow(picture, moved);
    };
    addEventListener("pointermove", onMove, { signal });
    addEventListener("pointerup", () => dragging.abort(), { signal });
    addEventListener("pointercancel", () => dragging.abort(), { signal });
  }

  /**
   * Goes to the step that is under the pointer.
   * @param {Picture} picture
   * @param {MouseEvent} event
   */
  follow(picture, event) {
    const [axis, stretches] = required(picture.form?.handle);
    const place = picture.place(event)[axis === "x" ? 0 : 1];
    /** @param {Stretch} stretch */
    const away = ([from, to]) => Math.max(from - place, place - to);
    this.goToStep(stretches.reduce((a, b) => (away(b) < away(a) ? b : a))[2]);
  }
}
