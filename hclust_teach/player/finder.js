// The box that finds a name. What it finds stays ringed and named from step to step.

import { required } from "./dom.js";
/** @import { Pointer } from "./pointer.js" */
/** @import { Stage } from "./stage.js" */

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

export class Finder {
  /**
   * @param {Stage} stage
   * @param {Pointer} pointer
   */
  constructor(stage, pointer) {
    this.stage = stage;
    this.pointer = pointer;
    this.box = required(stage.find("finder").querySelector("input"));
    this.turn = 0;
    this.box.oninput = () => this.go(0);
    this.box.onkeydown = (event) => this.key(event);
  }

  /**
   * While the box has text it keeps Shift+Enter and Escape, which are otherwise the notebook's.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    if (!this.box.value || ctrlKey || metaKey || altKey) return;
    if (key === "Enter") this.go(this.turn + (shiftKey ? -1 : 1));
    else if (key === "Escape") {
      this.box.value = "";
      this.go(0);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // The names of the leaves whose name or class matches the box. An exact match hides the partial
  // ones, so that p1 is not lost among p10 and p100.
  matches() {
    const wanted = plain(this.box.value);
    const { leaves, classes } = this.stage.scene;
    /** @param {(text: string) => boolean} suits */
    const where = (suits) =>
      leaves.filter((name, i) => suits(name) || (classes && suits(classes.names[classes.codes[i]])));
    const whole = wanted ? where((text) => plain(text) === wanted) : [];
    return [...new Set(whole.length || !wanted ? whole : where((text) => plain(text).includes(wanted)))];
  }

  /** @param {number} turn */
  go(turn) {
    this.turn = turn;
    const name = this.mark();
    const leaf = name === undefined ? -1 : this.stage.scene.leaves.indexOf(name);
    const holder = this.stage.placed.find((picture) => picture.spots.has(leaf));
    this.pointer.select(holder ? { ...this.pointer.ofLeaf(holder, leaf), isBrief: true } : null);
  }

  // Rings the matches in every picture, and returns the name whose turn it is. It is called again
  // for each new still.
  mark() {
    const { placed, scene } = this.stage;
    const names = this.matches();
    const place = ((this.turn % names.length) + names.length) % names.length; // A turn may be negative.
    const wanted = new Set(names);
    const found = names.length ? [...scene.leaves.keys()].filter((i) => wanted.has(scene.leaves[i])) : [];
    for (const picture of placed) {
      const named = found.find((i) => scene.leaves[i] === names[place] && picture.spots.has(i));
      picture.ring(found, named, names[place]);
    }
    const count = names.length ? `${place + 1} of ${names.length}` : "none";
    this.stage.find("count").textContent = this.box.value.trim() && names.length !== 1 ? count : "";
    return names.at(place);
  }
}
