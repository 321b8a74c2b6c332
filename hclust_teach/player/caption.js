// The explanation beneath the pictures. A cluster's name in it can be pointed at.

import { make, required } from "./dom.js";
import { presence, whenChanged, wipe } from "./motion.js";
/** @import { Motion, Passage, Scene, Track } from "./types.js" */

// A cluster's mention, as explanation/lines.py writes it, but with only its id left in.
// eslint-disable-next-line no-control-regex
const MENTION = /\x01(\d+)\x03/;

/**
 * @param {HTMLElement} element
 * @param {string} line
 * @param {Scene} scene
 */
export function written(element, line, { clusters, brackets }) {
  const parts = line.split(MENTION).map((part, i) => {
    if (i % 2 === 0) return part;
    const [start, count, label, listsMembers] = required(clusters[Number(part)]);
    const name = make("b", { textContent: listsMembers ? brackets.join(label) : label });
    if (label.length < 20) name.className = "hct-unbroken";
    name.dataset.span = `${start} ${start + count}`;
    return name;
  });
  element.replaceChildren(...parts);
  return element;
}

export class Caption {
  constructor() {
    this.element = make("div", { className: "hct-caption", role: "status", ariaLive: "polite" });
    /** @type {Passage | undefined} */
    this.passage = undefined;
    /** @type {HTMLElement[]} */
    this.lines = [];
    this.fitting = 0;
    this.hasScrolled = false;
    this.element.onscroll = () => {
      this.hasScrolled = true;
    };
  }

  /**
   * @param {Passage} passage
   * @param {Scene} scene
   */
  show(passage, scene) {
    if (passage === this.passage) return;
    this.passage = passage;
    const [words, working, wide] = passage;
    this.lines = working.map((line) => written(make("li", {}), line, scene));
    const list = make("ul", {});
    list.style.columnWidth = `${wide}em`;
    list.append(...this.lines);
    this.element.replaceChildren(written(make("p", {}), words, scene), working.length ? list : "");
    if (this.hasScrolled) this.element.scrollTop = 0;
    this.hasScrolled = false;
    this.fitSoon();
  }

  // Shrinks the text until it fits. That waits until just before painting, so that a quick drag
  // lays the page out only once a frame.
  fitSoon() {
    cancelAnimationFrame(this.fitting);
    this.fitting = requestAnimationFrame(() => {
      const { element } = this;
      const overflows = () => element.scrollHeight > element.clientHeight + 1;
      for (const shrink of ["1", "0.87", "0.75"]) {
        element.style.setProperty("--shrink", shrink);
        if (!overflows()) break;
      }
      // A caption that has to be scrolled must be reachable with the Tab key.
      if (overflows()) element.tabIndex = 0;
      else if (!element.matches(":focus")) element.removeAttribute("tabindex");
    });
  }

  /**
   * The tracks that wipe in each worked line at its cue, if it has one.
   * @param {Motion} motion
   * @returns {Track[]}
   */
  tracks(motion) {
    const { element } = this;
    return this.lines.flatMap((line, i) => {
      if (!motion.cues[`line ${i}`]) return [];
      return whenChanged(presence(motion, `line ${i}`, true), (share) => {
        wipe(line, share);
        if (share) element.scrollTop = line.offsetTop + line.offsetHeight - element.clientHeight;
      });
    });
  }

  settle() {
    for (const line of this.lines) wipe(line, 1);
  }
}
