// The player: a stage, and the controls that choose its beat.

/* global EDITION, STYLE_SHEET */
import { followWindow, make, partOf, required } from "./dom.js";
import { Finder } from "./finder.js";
import { hearKey } from "./keys.js";
import { showMenu } from "./menu.js";
import { Pointer } from "./pointer.js";
import { Stage } from "./stage.js";
/** @import { Options, Scene } from "./types.js" */

/** @typedef {{ step: number, into: number }} Place Steps done, and beats into the next. */
/** @typedef {(stops: number[]) => void} Move */

const STILLS_ONLY = "(prefers-reduced-motion: reduce)";
const SKELETON = `
<div class="hct-frame">
  <div class="hct-top">
    <span class="hct-title"></span><span class="hct-menus"></span><span class="hct-heading"></span>
    <button type="button" class="hct-full" aria-label="Full screen" title="Full screen">
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M1 6V1h5M10 1h5v5M15 10v5h-5M6 15H1v-5"/></svg>
    </button>
  </div>
  <div class="hct-caveats"></div>
  <div class="hct-picker" role="group" aria-label="Picture"></div>
  <div class="hct-panels"></div>
  <div class="hct-controls">
    <button type="button" class="hct-back">Back</button>
    <button type="button" class="hct-play">Play</button>
    <button type="button" class="hct-next">Next</button>
    <input type="range" class="hct-slider" aria-label="Step" min="0" value="0">
    <label class="hct-pace">Speed <select class="hct-speed">
      <option value="0.5">slow</option><option value="1" selected>normal</option>
      <option value="2">fast</option><option value="6">very fast</option>
    </select></label>
    <span class="hct-finder">
      <span class="hct-count" aria-live="polite"></span>
      <input type="search" aria-label="Find a name" placeholder="Find a name" autocomplete="off" spellcheck="false">
    </span>
    <details class="hct-scipy">
      <summary>SciPy's linkage matrix</summary><div class="hct-row"></div>
    </details>
  </div>
</div>`;

/**
 * @template {Scene} S
 * @param {string} packed
 * @returns {Promise<S>}
 */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const scene = await new Response(stream).json();
  /** @type {[field: string, values: unknown[]][]} */
  const fields = Object.entries(scene.beats);
  scene.beats = fields[0][1].map((_, i) =>
    Object.fromEntries(fields.map(([field, values]) => [field, values[i]])),
  );
  return scene;
}

/** @template {Scene} [S=Scene] A widget's scenes hold more than the player needs. */
export class Player {
  /** @type {S | undefined} */
  #scene;

  /**
   * @param {HTMLElement} host
   * @param {() => void} onMove Called after each move that the user makes.
   */
  constructor(host, onMove = () => {}) {
    const className = `hct-player hct-${EDITION} tex2jax_ignore mathjax_ignore`;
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
    this.pace = 1;
    this.index = 0;
    this.step = 0;
    // How many beats into the next step the player is.
    this.into = 0;
    this.onMove = onMove;
    this.onShow = () => {};
    this.onDraw = () => {};
    this.stage = new Stage(this.root);
    this.pointer = new Pointer(this.stage, (step) => this.goToStep(step));
    this.finder = new Finder(this.stage, this.pointer);
    this.stage.onDraw = () => {
      this.pointer.reset();
      this.finder.mark();
      this.onDraw();
    };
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
    this.find("title").textContent = scene.title;
    this.find("caveats").textContent = scene.caveats;
    this.root.setAttribute("aria-label", scene.title);
    this.slider.max = String(scene.lastStep);
    if (!this.root.parentNode) this.host.replaceChildren(this.root);
    this.stage.load(scene);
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

  // The player's control that has the focus, or null. A host may keep the player in a shadow tree.
  get focused() {
    /** @type {Node & { activeElement?: HTMLElement | SVGElement | null }} */
    const tree = this.root.getRootNode();
    const active = tree.activeElement ?? null;
    return this.root.contains(active) ? active : null;
  }

  /**
   * Makes a change, and refocuses the player if that hid or replaced the focused control. Otherwise
   * the next key would go to the host.
   * @param {() => void} change
   */
  keepingFocus(change) {
    const had = this.focused;
    change();
    if (had && (!this.focused || this.focused.closest("[hidden], .hct-unseen"))) {
      this.root.focus({ preventScroll: true });
    }
  }

  /**
   * @param {number} index
   * @param {number} rate The speed of the motion to that beat, or 0 to jump there.
   */
  show(index, rate = 0) {
    this.keepingFocus(() => this.draw(index, rate));
  }

  /**
   * @param {number} index
   * @param {number} rate
   */
  draw(index, rate) {
    const { beats, stops } = this.scene;
    const last = beats.length - 1;
    const from = this.index;
    this.index = Math.max(0, Math.min(index, last));
    const moves = Math.abs(this.index - from) === 1 && !matchMedia(STILLS_ONLY).matches;
    const beat = beats[this.index];
    this.step = beat.step;
    this.stage.show(beat, moves ? rate * (this.index - from) : 0);
    if (stops) this.into = this.index - stops[this.step];
    this.slider.value = String(this.step);
    this.slider.setAttribute("aria-valuetext", beat.heading);
    this.find("back").ariaDisabled = String(this.index === 0);
    this.find("next").ariaDisabled = String(this.index === last);
    this.onShow();
  }

  get rate() {
    return this.pace * Number(this.speed.value);
  }

  /**
   * Shows a beat that the user asked for, and tells the host.
   * @param {number} index
   * @param {number} rate
   */
  go(index, rate) {
    this.show(index, rate);
    this.onMove();
  }

  /** @param {number} beats One beat is a motion, and more are a jump. */
  goBy(beats) {
    this.pause();
    this.soon(() => this.go(this.index + beats, Math.abs(beats) === 1 ? this.rate : 0));
  }

  /**
   * Makes a move now, or once the whole scene has come: a scene of one beat may arrive first.
   * @param {Move} move
   */
  soon(move) {
    if (this.#scene?.stops) move(this.#scene.stops);
    else this.waiting.push(move);
  }

  /** @param {number} step */
  goToStep(step) {
    this.pause();
    this.soon((stops) => {
      if (stops[step] !== this.index) this.go(stops[step], 0);
    });
  }

  play() {
    const advance = () => {
      const { beats, motions } = this.scene;
      const next = (this.index + 1) % beats.length;
      const [moving, staying] = beats[next].seconds.map((seconds) => seconds / this.rate);
      this.go(next, next ? motions[beats[next].motion].seconds / moving : 0);
      if (next === beats.length - 1 || !this.root.isConnected) this.pause();
      else this.timer = setTimeout(advance, 1000 * (moving + staying));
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
    showMenu(this.find("menus"), name, options, chosen, onChoice);
  }

  listen() {
    const { root } = this;
    this.find("back").onclick = () => this.goBy(-1);
    this.find("next").onclick = () => this.goBy(1);
    this.find("play").onclick = () => {
      if (this.timer) this.pause();
      else this.soon(() => this.play());
    };
    this.slider.oninput = () => this.goToStep(this.slider.valueAsNumber);
    this.find("full").hidden = !document.fullscreenEnabled;
    this.find("full").onclick = () => {
      if (root.matches(":fullscreen")) document.exitFullscreen();
      else root.requestFullscreen().then(() => root.focus());
    };
    root.addEventListener("keydown", (event) => hearKey(this, event));
    followWindow(root);
  }
}
