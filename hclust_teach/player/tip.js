// The box that names a point, or a cluster and its members, next to what stands for it.

import { make } from "./dom.js";
/** @import { Stage } from "./stage.js" */
/** @import { Subject } from "./types.js" */

const SHORT_LIST = 8;

export class Tip {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.heading = make("strong", {});
    this.members = make("div", { className: "hct-members" });
    this.element = make("div", { className: "hct-tip", hidden: true, ariaLive: "polite" });
    this.element.append(this.heading, this.members);
    stage.panels.element.append(this.element);
  }

  hide() {
    this.element.hidden = true;
  }

  /**
   * @param {Subject} subject
   * @param {boolean} stays Whether the subject was clicked, so that its list can be scrolled.
   */
  show({ cluster: [start, end], leaf, near, panel, shown, isBrief }, stays) {
    const { element, members, stage } = this;
    const { leaves, clusters, classes } = stage.scene;
    const names = leaves.slice(start, end);
    const known = leaf !== undefined && classes && classes.tips[classes.codes[leaf]];
    const point = leaf === undefined ? "" : leaves[leaf] + (known ? ` ${known}` : "");
    const [, , label, listsMembers] = clusters.find((one) => one?.[0] === start && one[1] === names.length) ?? [];
    // The tip has nothing to add to a name, or to a list of members, that shows whole.
    const inFull = names.length === 1 ? names[0] : listsMembers && label;
    element.hidden = leaf === undefined && Boolean(shown) && shown === inFull;
    const whole = names.length > 1 && !listsMembers ? label : "";
    this.heading.textContent = [point, whole].filter(Boolean).join(" in ");
    members.textContent = names.join(", ");
    members.hidden = isBrief || (leaf !== undefined && names.length === 1);
    element.classList.toggle("hct-stays", stays);
    element.style.left = "0";
    members.scrollTop = 0;
    if (stays && members.scrollHeight > members.clientHeight + 1) members.tabIndex = 0;
    else members.removeAttribute("tabindex");
    this.place(near, !members.hidden && names.length > SHORT_LIST ? panel : undefined);
  }

  /**
   * @param {DOMRect} near
   * @param {DOMRect | undefined} panel A picture to stand beside, if there is room.
   */
  place(near, panel) {
    const { element } = this;
    const { clientWidth, clientHeight } = this.stage.panels.element;
    const spare = clientWidth - element.offsetWidth;
    const sides = panel ? [panel.right, panel.left - element.offsetWidth] : [];
    const left = sides.find((x) => x >= 0 && x <= spare) ?? Math.min(near.left, spare);
    const below = near.bottom + 6;
    const top = below + element.offsetHeight <= clientHeight ? below : near.top - element.offsetHeight - 6;
    Object.assign(element.style, { left: `${Math.max(0, left)}px`, top: `${Math.max(0, top)}px` });
  }
}
