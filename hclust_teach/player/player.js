// The player: a stage, and the controls that choose its beat.

const SKELETON = `
<div class="hct-top"><span class="hct-title"></span><span class="hct-menus"></span><span class="hct-heading"></span></div>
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
<details class="hct-scipy"><summary>This step in SciPy's linkage matrix</summary><div class="hct-row"></div></details>`;

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const BEATS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };

// Plain keys belong to the player. The host keeps Ctrl+S and the like, Shift+Enter and Escape.
const isForHost = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" || (event.shiftKey && event.key === "Enter");

class Player {
  // `onMove` hears of each move that the user makes.
  constructor(host, onMove = () => {}) {
    this.root = make("div", { className: "hct tex2jax_ignore mathjax_ignore", innerHTML: SKELETON, tabIndex: 0 });
    this.root.append(make("style", { textContent: STYLE_SHEET }));
    this.root.setAttribute("role", "group");
    this.host = host;
    host.classList.add("hct-host");
    this.waiting = [];
    this.pace = 1;
    // How many beats into the next step the player is.
    this.into = 0;
    this.onMove = onMove;
    this.stage = new Stage(this.root);
    this.find = this.stage.find;
    this.listen();
  }

  // Shows a packed scene, at the place that `wanted()` gives once it is unpacked.
  async load(packed, wanted = () => ({ step: 0, into: 0 })) {
    const ticket = (this.loading = {});
    const scene = await unpack(packed);
    if (ticket !== this.loading) return null;
    this.loading = null;
    const { step, into } = wanted();
    this.scene = scene;
    this.stage.load(scene);
    this.find("title").textContent = scene.title;
    this.find("caveats").textContent = scene.caveats;
    this.root.setAttribute("aria-label", scene.title);
    this.find("slider").max = scene.lastStep;
    if (!this.root.parentNode) this.host.replaceChildren(this.root);
    const [start, next] = [step, step + 1].map((done) => scene.stops?.[done] ?? Infinity);
    this.show(Math.min(start + into, next - 1));
    if (scene.stops) for (const move of this.waiting.splice(0)) move();
    return scene;
  }

  get step() {
    return this.stage.beat?.step;
  }

  get place() {
    return { step: this.step, into: this.into };
  }

  // The control that has the focus, if one of ours has. A host may keep us in a shadow tree.
  get focused() {
    const { activeElement } = this.root.getRootNode();
    return this.root.contains(activeElement ?? null) ? activeElement : null;
  }

  // A control that is hidden or replaced must not drop the focus, or the next key would be the host's.
  keepingFocus(change) {
    const had = this.focused;
    change();
    if (had && (!this.focused || this.focused.closest("[hidden], .hct-unseen"))) this.root.focus({ preventScroll: true });
  }

  show(index) {
    this.keepingFocus(() => this.draw(index));
  }

  draw(index) {
    const last = this.scene.beats.length - 1;
    this.index = Math.max(0, Math.min(index, last));
    this.stage.show(this.scene.beats[this.index]);
    if (this.scene.stops) this.into = this.index - this.scene.stops[this.step];
    this.find("slider").value = this.step;
    this.find("slider").setAttribute("aria-valuetext", this.stage.beat.heading);
    this.find("back").ariaDisabled = this.index === 0;
    this.find("next").ariaDisabled = this.index === last;
    // One cell is in the tab order; the arrow keys lead to the others.
    const cells = this.root.querySelectorAll("tbody td");
    for (const cell of cells) cell.tabIndex = -1;
    const first = this.root.querySelector("td.best") ?? cells[1];
    if (first) first.tabIndex = 0;
    this.onShow?.();
  }

  // A move made by the user.
  go(index, playing = false) {
    if (!playing) this.pause();
    this.show(index);
    this.onMove();
  }

  // A scene of one beat may arrive ahead of the whole. Moves wait for the whole.
  soon(move) {
    if (this.scene?.stops) move();
    else this.waiting.push(move);
  }

  goToStep(step) {
    this.soon(() => this.scene.stops[step] === this.index || this.go(this.scene.stops[step]));
  }

  play() {
    const advance = () => {
      const last = this.scene.beats.length - 1;
      this.go(this.index >= last ? 0 : this.index + 1, true);
      if (this.index >= last || !this.root.isConnected) return this.pause();
      const seconds = this.stage.beat.seconds / this.pace / this.find("speed").value;
      this.timer = setTimeout(advance, 1000 * seconds);
    };
    this.find("play").textContent = "Pause";
    advance();
  }

  pause() {
    this.timer = clearTimeout(this.timer);
    this.find("play").textContent = "Play";
  }

  // Adds or refreshes a menu in the top line. `options` maps each value to its `text` and `disabled`.
  menu(name, options, value, onChoice) {
    let select = this.root.querySelector(`select[aria-label="${name}"]`);
    if (!select) {
      select = make("select", { ariaLabel: name, title: name });
      this.find("menus").append(select);
    }
    const key = JSON.stringify(options);
    if (select.key !== key) select.replaceChildren(...Object.entries(options).map(([value, rest]) => make("option", { value, ...rest })));
    Object.assign(select, { key, value, hidden: select.length < 2, onchange: () => onChoice(select.value) });
  }

  listen() {
    const { root, stage } = this;
    this.find("back").onclick = () => this.soon(() => this.go(this.index - 1));
    this.find("next").onclick = () => this.soon(() => this.go(this.index + 1));
    this.find("play").onclick = () => (this.timer ? this.pause() : this.soon(() => this.play()));
    this.find("slider").oninput = (event) => this.goToStep(event.target.valueAsNumber);
    root.onpointerover = (event) => (event.buttons && event.pointerType === "mouse") || stage.point(event.target);
    root.onpointerleave = (event) => event.pointerType === "touch" || stage.point(null);
    root.addEventListener("focusin", (event) => stage.point(event.target));
    root.addEventListener("focusout", (event) => event.relatedTarget && !root.contains(event.relatedTarget) && stage.point(null));
    root.addEventListener("keydown", (event) => this.key(event));
    root.addEventListener("pointerdown", (event) => this.dragCut(event));
  }

  key(event) {
    if (event.key === "Escape") (this.host.closest("[tabindex]") ?? this.root).focus({ preventScroll: true });
    if (isForHost(event)) return;
    // On a slide, a clicker goes through the beats and then on to the next slide.
    const isPastTheEnd = event.key.startsWith("Page") && !this.scene.beats[this.index + BEATS[event.key]];
    if (isPastTheEnd && this.host.closest(".reveal")) return this.focused.blur();
    // In a notebook, a plain key that got past the player could delete its cell.
    event.stopPropagation();
    if (!event.defaultPrevented && this.obey(event)) event.preventDefault();
  }

  // Whether the key had a meaning for the player. The others are left to the focused control.
  obey({ key, target }) {
    if (target.matches("td") && ARROWS[key]) {
      const [down, right] = ARROWS[key];
      const cell = target.closest("table").rows[target.parentElement.rowIndex + down]?.cells[target.cellIndex + right];
      if (cell?.matches("tbody td")) cell.focus();
      return true;
    }
    if (this.find("controls").hidden) return false;
    const movesItself = target.matches("input, select") && !key.startsWith("Page");
    if (key in BEATS && !movesItself) this.soon(() => this.go(this.index + BEATS[key]));
    else if (key === " " && !target.matches("button, select, summary")) this.find("play").click();
    else return false;
    return true;
  }

  // Dragging across the dendrogram or the chart moves to the step under the pointer.
  dragCut(event) {
    const svg = event.target.closest("svg");
    const handle = this.scene.panels[svg?.dataset.panel]?.handle;
    if (!handle || event.button) return;
    const follow = (moved) => {
      const place = this.stage.place(svg, moved)[handle.axis];
      const away = ([from, to]) => Math.max(from - place, place - to);
      this.goToStep(handle.stretches.reduce((best, other) => (away(other) < away(best) ? other : best))[2]);
    };
    svg.setPointerCapture(event.pointerId);
    svg.onpointermove = follow;
    svg.onlostpointercapture = () => (svg.onpointermove = null);
    this.stage.point(null);
    follow(event);
  }
}
