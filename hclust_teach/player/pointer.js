// Pointing, tapping and dragging: a cell is explained, a cluster lit, or the cut moved.

import { make, required, rowOf, tableOf, targetOf } from "./dom.js";
import { spanOf } from "./stage.js";
/** @import { Picture } from "./picture.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Span, Stretch } from "./types.js" */

const MOST_MEMBERS = 60;

export class Pointer {
  /**
   * @param {Stage} stage
   * @param {(step: number) => void} goToStep
   */
  constructor(stage, goToStep) {
    const { root } = stage;
    this.stage = stage;
    this.goToStep = goToStep;
    /** @type {Span | null} The cluster that was clicked or tapped. */
    this.selected = null;
    this.members = make("div", { className: "hct-members", hidden: true });
    this.grip = make("div", { className: "hct-grip" });
    stage.panels.element.append(this.grip, this.members);
    root.onpointerover = (event) => {
      // While cells slide under a resting pointer, it is not pointing at them.
      const isPointing = event.pointerType === "mouse" && !event.buttons;
      if (isPointing && !stage.clock.isRunning) this.point(targetOf(event));
    };
    root.onpointerleave = (event) => {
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

  // Called with each new still.
  reset() {
    const { stage, grip } = this;
    this.selected = null;
    this.members.hidden = true;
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
   * Explains the cell, or lights the cluster, that this element belongs to.
   * @param {Element | null} target
   */
  point(target) {
    const { stage } = this;
    stage.clock.finish();
    /** @type {HTMLTableCellElement | null | undefined} */
    const cell = target?.closest("tbody td");
    const note = cell?.dataset.note && stage.scene.notes[Number(cell.dataset.note)];
    const cluster = cell ? null : (this.clusterOf(target) ?? this.selected);
    this.list(cluster, target);
    if (note) {
      stage.tell(note, true);
      return;
    }
    if (stage.caption.passage !== stage.beat.caption) stage.tell(stage.beat, false);
    let spans = cluster ? [cluster] : [];
    if (cell) {
      const heads = [rowOf(cell).cells[0], tableOf(cell).rows[0].cells[cell.cellIndex]];
      spans = heads.map(spanOf).filter((span) => span !== undefined);
    }
    stage.light(spans.length ? spans : stage.beat.lit, spans.length > 0);
  }

  /**
   * A point in a picture stands for its whole cluster.
   * @param {Element | null} target
   * @returns {Span | null}
   */
  clusterOf(target) {
    const owner = target?.closest("[data-span]");
    if (!owner) return null;
    const [start, end] = required(spanOf(owner));
    const cluster = end - start === 1 && owner.closest("svg") && this.stage.clusters[start];
    return cluster ? [cluster.start, cluster.end] : [start, end];
  }

  /**
   * Names a cluster's members, next to what stands for it.
   * @param {Span | null} cluster
   * @param {Element | null} target
   */
  list(cluster, target) {
    const { members, stage } = this;
    const owner = target?.closest("[data-span]");
    if (cluster && !owner) return;
    const names = cluster ? stage.scene.leaves.slice(...cluster) : [];
    members.hidden = !owner || owner.textContent === names.join(",");
    if (!owner || members.hidden) return;
    const more = names.length > MOST_MEMBERS ? [`… (${names.length})`] : [];
    members.textContent = [...names.slice(0, MOST_MEMBERS), ...more].join(", ");
    const [room, near] = [stage.panels.element, owner].map((node) => node.getBoundingClientRect());
    const left = Math.min(near.left - room.left, room.width - members.offsetWidth);
    const below = near.bottom - room.top + 6;
    const above = near.top - room.top - members.offsetHeight - 6;
    const top = below + members.offsetHeight <= room.height ? below : above;
    Object.assign(members.style, { left: `${Math.max(0, left)}px`, top: `${Math.max(0, top)}px` });
  }

  /** @param {MouseEvent} event */
  click(event) {
    const target = targetOf(event);
    if (!target.closest(".hct-panels, .hct-caption") || target === this.grip) return;
    const chart = this.stage.pictures.get("chart");
    if (chart?.svg.contains(target)) {
      this.follow(chart, event);
      return;
    }
    const cluster = this.clusterOf(target);
    // A click beside everything, during a motion, is only for the focus.
    if (!cluster && !this.selected && !target.closest("td") && this.stage.clock.isRunning) return;
    this.selected = cluster;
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
