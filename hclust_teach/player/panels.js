// Gives each panel the place that Python planned for a player of this size.

import { make } from "./dom.js";
/** @import { Box, Layout, Scene, XY } from "./types.js" */

/** @param {string} panel */
const kindOf = (panel) => panel.split(" ")[0];

export class Panels {
  /**
   * @param {HTMLElement} element Holds the panels.
   * @param {HTMLElement} picker Holds a button for each panel that takes turns with others.
   * @param {() => void} onChoice
   */
  constructor(element, picker, onChoice) {
    this.element = element;
    this.picker = picker;
    this.onChoice = onChoice;
    /** @type {Layout | undefined} */
    this.layout = undefined;
    /** @type {XY} */
    this.size = [0, 0];
    /** @type {string[]} */
    this.choices = [];
    this.chosen = "";
  }

  /**
   * Takes the first layout that there is room for, or else the lowest that is narrow enough.
   * @param {Scene} scene
   */
  arrange({ layouts, titles }) {
    const { element } = this;
    const narrowEnough = layouts.filter((layout) => layout.width <= element.clientWidth);
    if (!narrowEnough.length) narrowEnough.push(layouts[layouts.length - 1]);
    const lowest = narrowEnough.reduce((a, b) => (b.height < a.height ? b : a));
    const places = Object.entries(narrowEnough[0].whole);
    const shared = places.filter(([a, one]) =>
      places.some(([b, other]) => a !== b && String(one) === String(other)),
    );
    this.offer([...new Set(shared.map(([panel]) => kindOf(panel)))], titles);
    // A quiz's layout has no caption, so its panels may be lower, to leave room for the question.
    element.style.minHeight = `${(lowest.whole.caption ? 0.85 : 0.6) * lowest.height}px`;
    this.size = [element.clientWidth, element.clientHeight];
    this.layout = narrowEnough.find((layout) => layout.height <= this.size[1]) ?? lowest;
  }

  /**
   * @param {string[]} choices
   * @param {Record<string, string>} titles
   */
  offer(choices, titles) {
    if (String(choices) !== String(this.choices)) {
      const buttons = choices.map((value) => {
        const onclick = () => {
          this.chosen = value;
          this.onChoice();
        };
        return make("button", { type: "button", value, textContent: titles[value], onclick });
      });
      this.picker.replaceChildren(...buttons);
    }
    this.choices = choices;
    if (choices.length && !choices.includes(this.chosen)) [this.chosen] = choices;
    for (const button of this.picker.querySelectorAll("button")) {
      button.ariaPressed = String(button.value === this.chosen);
    }
  }

  /**
   * A panel's place in pixels, unless it has none in this layout or is not the chosen one.
   * @param {string} panel
   * @param {boolean} besideExcerpt
   * @returns {Box | undefined}
   */
  placeOf(panel, besideExcerpt) {
    const shares = this.layout?.[besideExcerpt ? "excerpt" : "whole"][panel];
    const kind = kindOf(panel);
    if (!shares || (this.choices.includes(kind) && kind !== this.chosen)) return undefined;
    const [left, top, width, height] = shares.map((share, i) => Math.floor(share * this.size[i % 2]));
    return [left, top, width, height];
  }

  /**
   * @param {HTMLElement | SVGElement} node
   * @param {Box | undefined} place
   */
  put(node, place) {
    node.classList.toggle("hct-off", !place);
    if (!place) return;
    const [left, top, width, height] = place.map((length) => `${length}px`);
    Object.assign(node.style, { left, top, width, height });
  }
}
