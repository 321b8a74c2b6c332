// The live widget. It tells Python what the student did, and shows the scene that comes back.

const TOOLS = `
<button type="button" class="hct-tie hct-unseen">Take the other tie</button>
<span class="hct-editing">
  <button type="button" class="hct-add">Add a point</button>
  <button type="button" class="hct-remove">Remove</button>
</span>
<button type="button" class="hct-undo">Undo</button>
<button type="button" class="hct-reset">Reset</button>
<span class="hct-notice" aria-live="polite"></span>
<span class="hct-how"></span>`;
const HOW_TO_EDIT = "Drag a point, or double-click to add one. Keys: arrows move, [ and ] choose, + adds, Delete removes.";

class Editor {
  constructor(player, send) {
    Object.assign(this, { player, send, row: null, moving: null });
    player.find("add").onclick = () => this.add(null);
    player.find("remove").onclick = () => this.remove();
  }

  // Called with each new scene.
  refresh() {
    const { player } = this;
    this.editing = player.scene.editing;
    const svg = (this.svg = player.stage.panels.points);
    player.find("editing").hidden = !this.editing;
    player.find("how").textContent = this.editing ? HOW_TO_EDIT : "";
    svg.classList.toggle("hct-editable", Boolean(this.editing));
    svg.setAttribute("role", this.editing ? "application" : "img");
    svg.tabIndex = this.editing ? 0 : -1;
    if (this.editing) svg.setAttribute("aria-label", `The points. ${HOW_TO_EDIT}`);
    svg.onpointerdown = (event) => this.editing && this.grab(event);
    svg.ondblclick = (event) => this.editing && this.nearest(event) === null && this.add(this.at(event));
    svg.onkeydown = (event) => this.editing && this.key(event);
    this.choose(this.editing && this.row !== null && this.row < this.editing.places.length ? this.row : null);
  }

  at(event) {
    const { x, y } = this.player.stage.place(this.svg, event);
    return [x, y];
  }

  nearest(event) {
    const [x, y] = this.at(event);
    const away = this.editing.places.map((place) => Math.hypot(place[0] - x, place[1] - y));
    const least = Math.min(...away);
    return least < (event.pointerType === "touch" ? 30 : 18) ? away.indexOf(least) : null;
  }

  // Rings the chosen point. While it is on the move, the ring is at the hand, ahead of Python.
  choose(row) {
    this.row = row;
    this.svg.querySelector(".hct-chosen")?.remove();
    const button = this.player.find("remove");
    button.ariaDisabled = row === null;
    button.textContent = row === null ? "Remove" : `Remove ${this.editing.names[row]}`;
    if (row === null) return;
    const [x, y] = this.moving?.dot ?? this.editing.places[row];
    this.svg.insertAdjacentHTML("beforeend", `<circle class="hct-chosen" cx="${x}" cy="${y}" r="13"/>`);
  }

  // Where the chosen point's dot is, and where the point truly is: a dot may have been nudged aside.
  held() {
    return this.moving ?? { dot: this.editing.places[this.row], point: this.editing.truePlaces[this.row] };
  }

  move(from, shift) {
    const shifted = (place) => place.map((value, axis) => value + shift[axis]);
    this.player.pause();
    this.moving = { dot: shifted(from.dot), point: shifted(from.point) };
    this.choose(this.row);
    this.send({ action: "move", row: this.row, place: this.moving.point });
  }

  drop() {
    clearTimeout(this.timer);
    if (this.moving) this.send({ action: "drop" });
    this.moving = null;
  }

  add(place) {
    this.drop();
    this.send({ action: "add", place });
  }

  remove() {
    this.drop();
    if (this.row !== null) this.send({ action: "remove", row: this.row });
    this.choose(null);
  }

  grab(event) {
    const { svg } = this;
    this.drop();
    this.choose(event.button ? null : this.nearest(event));
    if (this.row === null) return;
    const [from, start] = [this.at(event), this.held()];
    svg.setPointerCapture(event.pointerId);
    svg.onpointermove = (moved) => {
      const shift = this.at(moved).map((value, axis) => value - from[axis]);
      if (this.moving || Math.hypot(...shift) > 2) this.move(start, shift);
    };
    svg.onlostpointercapture = () => ((svg.onpointermove = null), this.drop());
  }

  key(event) {
    const { key } = event;
    const count = this.editing.places.length;
    if (key === "Escape") return this.drop(), this.choose(null);
    // Some keyboards type brackets with AltGr, which comes as Ctrl and Alt.
    if (isForHost(event) && !event.altKey) return;
    if (key === "[" || key === "]") {
      this.drop();
      this.choose(((this.row ?? (key === "]" ? -1 : 0)) + (key === "]" ? 1 : count - 1)) % count);
    } else if (key === "+") this.add(null);
    else if (this.row === null) return;
    else if (key === "Delete" || key === "Backspace") this.remove();
    else if (ARROWS[key]) {
      const stride = event.shiftKey ? 20 : 5;
      this.move(this.held(), [stride * ARROWS[key][1], stride * ARROWS[key][0]]);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.drop(), 400);
    } else return;
    event.preventDefault();
  }
}

function render({ model, el }) {
  const player = new Player(el, () => player.step === model.get("step") || line.set("step", player.step));
  player.find("controls").after(make("div", { className: "hct-tools", innerHTML: TOOLS }));
  player.find("tools").prepend(player.find("menus"));
  const notify = (notice) => (player.find("notice").textContent = notice);
  const line = new Line(model, player, (notice) => (notify(notice), line.busy || showMenus()), showMenus);
  const editor = new Editor(player, (message) => line.send(message));
  const start = (action, name) => (editor.choose(null), line.send({ action, name }));
  player.onShow = () => {
    player.find("tie").classList.toggle("hct-unseen", !player.scene.ties?.includes(player.stage.beat.number));
    if (model.get("_into") !== player.into) line.set("_into", player.into);
  };
  player.find("tie").onclick = () => line.send({ action: "tie", step: player.stage.beat.number });
  player.find("undo").onclick = () => start("undo");
  player.find("reset").onclick = () => start("reset");

  // The menus say what the scene shows, even if Python refused a choice or never heard of it.
  function showMenus() {
    if (player.loading) return;
    for (const [action, { title, options, chosen }] of Object.entries(player.scene.menus)) {
      player.menu(title, options, chosen, (name) => start(action, name));
    }
  }

  async function load(packed) {
    const step = () => model.get("step");
    const scene = await player.load(packed, () => ({ step: step(), into: step() === player.step ? player.into : 0 }));
    if (!scene) return;
    player.keepingFocus(() => (showMenus(), editor.refresh()));
    player.find("undo").ariaDisabled = !scene.canUndo;
  }

  line.on("change:_packed", () => load(model.get("_packed")));
  line.on("msg:custom", (message) => message.beat && load(message.beat));
  line.on("change:step", () =>
    player.soon(() => {
      const stop = player.scene.stops[model.get("step")];
      if (player.step !== model.get("step") && stop !== undefined) player.show(stop);
    }),
  );
  load(model.get("_packed"));
  return () => line.close();
}

export default { render };
