// The player: a stage, and the controls that choose its beat.

/* global STYLE_SHEET */
import { make, partOf, required, rowOf, tableOf, targetOf } from "./dom.js";
import { Stage } from "./stage.js";
/** @import { Options, Scene, Stretch } from "./types.js" */

/** @typedef {{ step: number, into: number }} Place Steps done, and beats into the next. */
/** @typedef {(stops: number[]) => void} Move */

const SKELETON = `
<div class="hct-top">
  <span class="hct-title"></span><span class="hct-menus"></span><span class="hct-heading"></span>
</div>
<div class="hct-caveats"></div>
<div class="hct-panels">
  <div class="hct-matrix"><div class="hct-table"></div></div>
  <div class="hct-caption" role="status" aria-live="polite"></div>
</div>
<div class="hct-controls">
  <button type="button" class="hct-back">Back</button>
  <button type="button" class="hct-play">Play</button>
  <button type="button" class="hct-next">Next</button>
  <input type="range" class="hct-slider" aria-label="Step" min="0" value="0">
  <label class="hct-pace">Speed <select class="hct-speed">
    <option value="0.5">slow</option><option value="1" selected>normal</option>
    <option value="2">fast</option><option value="6">very fast</option>
  </select></label>
</div>
<details class="hct-scipy">
  <summary>This step in SciPy's linkage matrix</summary><div class="hct-row"></div>
</details>`;

/** @type {Record<string, [down: number, right: number]>} */
export const ARROWS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** @type {Record<string, number>} */
const BEATS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -1,
  PageDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/**
 * Plain keys belong to the player. The host keeps Ctrl+S and the like, Shift+Enter and Escape.
 * @param {KeyboardEvent} event
 */
export function isForHost({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  return ctrlKey || metaKey || altKey || key === "Escape" || (shiftKey && key === "Enter");
}

/**
 * @template {Scene} S
 * @param {string} packed
 * @returns {Promise<S>}
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** @template {Scene} [S=Scene] A widget's scenes hold more than the player needs. */
export class Player {
  /** @type {S | undefined} */
  #scene;

  /**
   * @param {HTMLElement} host
   * @param {() => void} onMove Hears of each move that the user makes.
   */
  constructor(host, onMove = () => {}) {
    const className = "hct tex2jax_ignore mathjax_ignore";
    this.root = make("div", { className, innerHTML: SKELETON, tabIndex: 0 });
    this.root.append(make("style", { textContent: STYLE_SHEET }));
    this.root.setAttribute("role", "group");
    this.slider = required(this.find("controls").querySelector("input"));
    this.speed = required(this.find("controls").querySelector("select"));
    this.host = host;
    host.classList.add("hct-host");
    /** @type {Move[]} */
    this.waiting = [];
    /** @type {object | null} Stands for the latest scene, while it is being unpacked. */
    this.loading = null;
    /** @type {Map<string, { select: HTMLSelectElement, listed: string }>} */
    this.menus = new Map();
    this.pace = 1;
    this.index = 0;
    this.step = 0;
    // How many beats into the next step the player is.
    this.into = 0;
    this.onMove = onMove;
    this.onShow = () => {};
    this.stage = new Stage(this.root);
    this.listen();
  }

  get scene() {
    return required(this.#scene);
  }

  /** @param {string} name */
  find(name) {
    return partOf(this.root, name);
  }

  /**
   * Shows a packed scene, at the place that `wanted()` gives once it is unpacked.
   * @param {string} packed
   * @param {() => Place} wanted
   * @returns {Promise<S | null>} Null if a later scene overtook this one.
   */
  async load(packed, wanted = () => ({ step: 0, into: 0 })) {
    const ticket = {};
    this.loading = ticket;
    /** @type {S} */
    const scene = await unpack(packed);
    if (ticket !== this.loading) return null;
    this.loading = null;
    const { step, into } = wanted();
    this.#scene = scene;
    this.stage.load(scene);
    this.find("title").textContent = scene.title;
    this.find("caveats").textContent = scene.caveats;
    this.root.setAttribute("aria-label", scene.title);
    this.slider.max = String(scene.lastStep);
    if (!this.root.parentNode) this.host.replaceChildren(this.root);
    const [start, next] = [step, step + 1].map((done) => scene.stops?.[done] ?? Infinity);
    this.show(Math.min(start + into, next - 1));
    if (scene.stops) {
      for (const move of this.waiting.splice(0)) move(scene.stops);
    }
    return scene;
  }

  get place() {
    return { step: this.step, into: this.into };
  }

  // The control that has the focus, if one of ours has. A host may keep us in a shadow tree.
  get focused() {
    /** @type {Node & { activeElement?: HTMLElement | SVGElement | null }} */
    const tree = this.root.getRootNode();
    const active = tree.activeElement ?? null;
    return this.root.contains(active) ? active : null;
  }

  /**
   * A control that is hidden or replaced must not drop the focus, or the next key would be the
   * host's.
   * @param {() => void} change
   */
  keepingFocus(change) {
    const had = this.focused;
    change();
    if (had && (!this.focused || this.focused.closest("[hidden], .hct-unseen"))) {
      this.root.focus({ preventScroll: true });
    }
  }

  /** @param {number} index */
  show(index) {
    this.keepingFocus(() => this.draw(index));
  }

  /** @param {number} index */
  draw(index) {
    const { beats, stops } = this.scene;
    const last = beats.length - 1;
    this.index = Math.max(0, Math.min(index, last));
    const beat = beats[this.index];
    this.step = beat.step;
    this.stage.show(beat);
    if (stops) this.into = this.index - stops[this.step];
    this.slider.value = String(this.step);
    this.slider.setAttribute("aria-valuetext", beat.heading);
    this.find("back").ariaDisabled = String(this.index === 0);
    this.find("next").ariaDisabled = String(this.index === last);
    // One cell is in the tab order; the arrow keys lead to the others.
    /** @type {HTMLElement[]} */
    const cells = Array.from(this.root.querySelectorAll("tbody td"));
    for (const cell of cells) cell.tabIndex = -1;
    const first = cells.find((cell) => cell.matches(".best")) ?? cells[1];
    if (first) first.tabIndex = 0;
    this.onShow();
  }

  /**
   * A move made by the user.
   * @param {number} index
   */
  go(index, playing = false) {
    if (!playing) this.pause();
    this.show(index);
    this.onMove();
  }

  /**
   * A scene of one beat may arrive ahead of the whole. Moves wait for the whole.
   * @param {Move} move
   */
  soon(move) {
    if (this.#scene?.stops) move(this.#scene.stops);
    else this.waiting.push(move);
  }

  /** @param {number} step */
  goToStep(step) {
    this.soon((stops) => {
      if (stops[step] !== this.index) this.go(stops[step]);
    });
  }

  play() {
    const advance = () => {
      const last = this.scene.beats.length - 1;
      this.go(this.index >= last ? 0 : this.index + 1, true);
      if (this.index >= last || !this.root.isConnected) {
        this.pause();
        return;
      }
      const seconds = this.stage.beat.seconds / this.pace / Number(this.speed.value);
      this.timer = setTimeout(advance, 1000 * seconds);
    };
    this.find("play").textContent = "Pause";
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.find("play").textContent = "Play";
  }

  /**
   * Adds or refreshes a menu in the top line.
   * @param {string} name
   * @param {Options} options
   * @param {string | null} chosen
   * @param {(choice: string) => void} onChoice
   */
  menu(name, options, chosen, onChoice) {
    const before = this.menus.get(name);
    const select = before?.select ?? make("select", { ariaLabel: name, title: name });
    if (!before) this.find("menus").append(select);
    const listed = JSON.stringify(options);
    if (listed !== before?.listed) {
      const entries = Object.entries(options);
      select.replaceChildren(...entries.map(([value, rest]) => make("option", { value, ...rest })));
    }
    this.menus.set(name, { select, listed });
    if (chosen === null) select.selectedIndex = -1;
    else select.value = chosen;
    select.hidden = select.length < 2;
    select.onchange = () => onChoice(select.value);
  }

  listen() {
    const { root, stage } = this;
    this.find("back").onclick = () => this.soon(() => this.go(this.index - 1));
    this.find("next").onclick = () => this.soon(() => this.go(this.index + 1));
    this.find("play").onclick = () => {
      if (this.timer) this.pause();
      else this.soon(() => this.play());
    };
    this.slider.oninput = () => this.goToStep(this.slider.valueAsNumber);
    root.onpointerover = (event) => {
      const isDragging = event.buttons && event.pointerType === "mouse";
      if (!isDragging) stage.point(targetOf(event));
    };
    root.onpointerleave = (event) => {
      if (event.pointerType !== "touch") stage.point(null);
    };
    root.addEventListener("focusin", (event) => stage.point(targetOf(event)));
    root.addEventListener("focusout", ({ relatedTarget }) => {
      if (relatedTarget instanceof Node && !root.contains(relatedTarget)) stage.point(null);
    });
    root.addEventListener("keydown", (event) => this.key(event));
    root.addEventListener("pointerdown", (event) => this.dragCut(event));
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key } = event;
    if (key === "Escape") {
      /** @type {HTMLElement} */
      const around = this.host.closest("[tabindex]") ?? this.root;
      around.focus({ preventScroll: true });
    }
    if (isForHost(event)) return;
    // On a slide, a clicker goes through the beats and then on to the next slide.
    const isPastTheEnd = key.startsWith("Page") && !this.scene.beats[this.index + BEATS[key]];
    if (isPastTheEnd && this.host.closest(".reveal")) {
      this.focused?.blur();
      return;
    }
    // In a notebook, a plain key that got past the player could delete its cell.
    event.stopPropagation();
    if (!event.defaultPrevented && this.obey(key, targetOf(event))) event.preventDefault();
  }

  /**
   * Whether the key had a meaning for the player. The others are left to the focused control.
   * @param {string} key
   * @param {Element} target
   */
  obey(key, target) {
    const cell = target.closest("td");
    if (cell === target && ARROWS[key]) {
      const [down, right] = ARROWS[key];
      const next = tableOf(cell).rows[rowOf(cell).rowIndex + down]?.cells[cell.cellIndex + right];
      if (next?.matches("tbody td")) next.focus();
      return true;
    }
    if (this.find("controls").hidden) return false;
    const movesItself = target.matches("input, select") && !key.startsWith("Page");
    if (key in BEATS && !movesItself) this.soon(() => this.go(this.index + BEATS[key]));
    else if (key === " " && !target.matches("button, select, summary")) this.find("play").click();
    else return false;
    return true;
  }

  /**
   * Dragging across the dendrogram or the chart moves to the step under the pointer.
   * @param {PointerEvent} event
   */
  dragCut(event) {
    const svg = targetOf(event).closest("svg");
    if (!svg?.dataset.panel || event.button) return;
    const handle = this.scene.panels[svg.dataset.panel]?.handle;
    if (!handle) return;
    /** @param {PointerEvent} moved */
    const follow = (moved) => {
      const place = this.stage.place(svg, moved)[handle.axis];
      /** @param {Stretch} stretch */
      const away = ([from, to]) => Math.max(from - place, place - to);
      const [, , step] = handle.stretches.reduce((a, b) => (away(b) < away(a) ? b : a));
      this.goToStep(step);
    };
    svg.setPointerCapture(event.pointerId);
    svg.onpointermove = follow;
    svg.onlostpointercapture = () => {
      svg.onpointermove = null;
    };
    this.stage.point(null);
    follow(event);
  }
}
