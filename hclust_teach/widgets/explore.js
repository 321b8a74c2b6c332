// The live widget. It tells Python what the student did, and shows the scene that comes back.

const TOOLS = `
<button type="button" class="hct-tie">Take the other tie</button>
<span class="hct-editing">
  <button type="button" class="hct-add">Add a point</button>
  <button type="button" class="hct-remove">Remove</button>
</span>
<button type="button" class="hct-reset">Reset</button>
<span class="hct-notice" aria-live="polite"></span>`;
const HOW_TO_EDIT = "Drag a point, or double-click to add one. Keys: arrows move, [ and ] choose, + adds, Delete removes.";

// One message is in flight at a time. A move that is still waiting gives way to a later one.
function messenger(model, onAnswer) {
  const queue = [];
  let busy = false;
  const flush = () => !busy && queue.length && (model.send(queue.shift()), (busy = true));
  const answered = (message) => {
    if (!("notice" in message)) return;
    busy = false;
    flush();
    onAnswer(message.notice);
  };
  const send = (message) => {
    if (message.action === "move" && queue.at(-1)?.action === "move") queue.pop();
    queue.push(message);
    flush();
  };
  return { send, answered };
}

class Editor {
  constructor(player, send) {
    Object.assign(this, { player, send, row: null, place: null });
    player.find("add").onclick = () => this.add(null);
    player.find("remove").onclick = () => this.remove();
  }

  // Called with each new scene.
  refresh() {
    const { player } = this;
    this.editing = player.scene.editing;
    const svg = (this.svg = player.stage.panels.points);
    player.find("editing").hidden = !this.editing;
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
    const [x, y] = this.place ?? this.editing.places[row];
    this.svg.insertAdjacentHTML("beforeend", `<circle class="hct-chosen" cx="${x}" cy="${y}" r="13"/>`);
  }

  move(place) {
    this.player.pause();
    this.place = place;
    this.choose(this.row);
    this.send({ action: "move", row: this.row, place });
  }

  drop() {
    clearTimeout(this.timer);
    if (this.place) this.send({ action: "drop" });
    this.place = null;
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
    const [from, start] = [this.at(event), this.editing.places[this.row]];
    svg.setPointerCapture(event.pointerId);
    svg.onpointermove = (moved) => {
      const shift = this.at(moved).map((value, axis) => value - from[axis]);
      if (this.place || Math.hypot(...shift) > 2) this.move(shift.map((value, axis) => start[axis] + value));
    };
    svg.onlostpointercapture = () => ((svg.onpointermove = null), this.drop());
  }

  key(event) {
    const { key } = event;
    const count = this.editing.places.length;
    if (key === "[" || key === "]") {
      this.drop();
      this.choose(((this.row ?? (key === "]" ? -1 : 0)) + (key === "]" ? 1 : count - 1)) % count);
    } else if (key === "+") this.add(null);
    else if (this.row === null) return;
    else if (key === "Escape") this.drop(), this.choose(null);
    else if (key === "Delete" || key === "Backspace") this.remove();
    else if (ARROWS[key]) {
      const [x, y] = this.place ?? this.editing.places[this.row];
      const stride = event.shiftKey ? 20 : 5;
      this.move([x + stride * ARROWS[key][1], y + stride * ARROWS[key][0]]);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.drop(), 400);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

function render({ model, el }) {
  const set = (name, value) => (model.set(name, value), model.save_changes());
  const player = new Player(el, (step) => set("step", step));
  player.find("controls").after(make("div", { className: "hct-tools", innerHTML: TOOLS }));
  player.find("tools").prepend(player.find("menus"));
  const notify = (notice) => (player.find("notice").textContent = notice || (player.scene?.editing ? HOW_TO_EDIT : ""));
  const { send, answered } = messenger(model, notify);
  const editor = new Editor(player, send);
  const stepInView = () => player.scene.stops?.findIndex((stop) => stop >= player.index);
  player.onShow = () => {
    player.find("tie").style.visibility = player.scene.ties?.includes(stepInView()) ? "visible" : "hidden";
    if (model.get("_into") !== player.into) set("_into", player.into);
  };
  player.find("tie").onclick = () => send({ action: "tie", step: stepInView() });
  player.find("reset").onclick = () => (editor.choose(null), send({ action: "reset" }));

  async function load(packed) {
    const scene = await player.load(packed, () => model.get("step"));
    if (!scene) return;
    const { methods, metrics, examples, example } = scene.menus;
    player.menu("Method", methods, model.get("method"), (choice) => set("method", choice));
    player.menu("Metric", metrics, model.get("metric"), (choice) => set("metric", choice));
    player.menu("Example", examples, example, (name) => (editor.choose(null), send({ action: "example", name })));
    editor.refresh();
    notify("");
  }

  const listeners = {
    "change:_packed": () => load(model.get("_packed")),
    "msg:custom": (message) => (message.beat ? load(message.beat) : answered(message)),
    "change:step": () =>
      player.soon(() => {
        const stop = player.scene.stops[model.get("step")];
        if (player.step !== model.get("step") && stop !== undefined) player.show(stop);
      }),
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  el.style.width = "100%";
  load(model.get("_packed"));
  return () => {
    player.pause();
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
  };
}

export default { render };
