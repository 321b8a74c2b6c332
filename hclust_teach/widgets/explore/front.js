// The front end of exploring. It tells Python what the student did, and shows the new scene.

import { make, required } from "../../player/dom.js";
import { ARROWS, isForHost } from "../../player/keys.js";
import { Player } from "../../player/player.js";
import { Line } from "../line.js";
/** @import { ExploreScene, Message, Model, XY } from "../../player/types.js" */

/**
 * Where a point's dot is, and where the point truly is: a dot may have been nudged aside.
 * @typedef {{ dot: XY, point: XY }} Held
 */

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
const HOW_TO_EDIT =
  "Drag a point, or double-click to add one. " +
  "Keys: arrows move, [ and ] choose, + adds, Delete removes.";
const SLIP = { mouse: 5, finger: 10 }; // How far, in pixels, a click may slip and be no drag.

class Editor {
  /**
   * @param {Player<ExploreScene>} player
   * @param {(message: Message) => void} send
   */
  constructor(player, send) {
    this.player = player;
    this.send = send;
    /** @type {number | null} */
    this.row = null;
    /** @type {Held | null} */
    this.moving = null;
    player.find("add").onclick = () => this.add(null);
    player.find("remove").onclick = () => this.remove();
  }

  get picture() {
    return required(this.player.stage.pictures.get("points"));
  }

  get svg() {
    return this.picture.svg;
  }

  get places() {
    return this.editing.places[this.picture.form?.nth ?? 0];
  }

  get editing() {
    return required(this.player.scene.editing);
  }

  // Brings the editing controls up to date. It is called for each new still.
  refresh() {
    const { player, svg, row } = this;
    const canEdit = player.scene.editing !== null;
    player.find("editing").hidden = !canEdit;
    player.find("how").textContent = canEdit ? HOW_TO_EDIT : "";
    svg.classList.toggle("hct-editable", canEdit);
    svg.setAttribute("role", canEdit ? "application" : "img");
    svg.tabIndex = canEdit ? 0 : -1;
    if (canEdit) svg.setAttribute("aria-label", `The points. ${HOW_TO_EDIT}`);
    svg.onpointerdown = (event) => {
      if (canEdit) this.grab(event);
    };
    svg.ondblclick = (event) => {
      if (canEdit && this.nearest(event) === null) this.add(this.picture.place(event));
    };
    svg.onkeydown = (event) => {
      if (canEdit) this.key(event);
    };
    this.choose(canEdit && row !== null && row < this.places.length ? row : null);
  }

  /** @param {MouseEvent & { pointerType?: string }} event */
  nearest(event) {
    const [x, y] = this.picture.place(event);
    const away = this.places.map((place) => Math.hypot(place[0] - x, place[1] - y));
    const least = Math.min(...away);
    return least < (event.pointerType === "touch" ? 20 : 11) ? away.indexOf(least) : null;
  }

  /**
   * Rings the chosen point. During a drag the ring follows the pointer, without waiting for Python.
   * @param {number | null} row
   */
  choose(row) {
    this.row = row;
    this.svg.querySelector(".hct-chosen")?.remove();
    const button = this.player.find("remove");
    button.ariaDisabled = String(row === null);
    button.textContent = row === null ? "Remove" : `Remove ${this.editing.names[row]}`;
    if (row === null) return;
    const [x, y] = this.held(row).dot.map((length, i) => this.picture.axes[i].to(length));
    const ring = `<circle class="hct-chosen" cx="${x}" cy="${y}" r="10"/>`;
    this.svg.insertAdjacentHTML("beforeend", ring);
  }

  /**
   * @param {number} row The chosen point's row.
   * @returns {Held}
   */
  held(row) {
    const point = this.editing.truePlaces[this.picture.form?.nth ?? 0][row];
    return this.moving ?? { dot: this.places[row], point };
  }

  /**
   * @param {Held} from
   * @param {XY} shift
   */
  move(from, [right, down]) {
    /** @type {(place: XY) => XY} */
    const shifted = ([x, y]) => [x + right, y + down];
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

  /** @param {XY | null} place With null, Python finds the emptiest place. */
  add(place) {
    this.drop();
    this.send({ action: "add", place });
  }

  remove() {
    this.drop();
    if (this.row !== null) this.send({ action: "remove", row: this.row });
    this.choose(null);
  }

  /** @param {PointerEvent} event */
  grab(event) {
    const { svg } = this;
    this.drop();
    this.choose(event.button ? null : this.nearest(event));
    if (this.row === null) return;
    const [fromX, fromY] = this.picture.place(event);
    const start = this.held(this.row);
    const slip = event.pointerType === "mouse" ? SLIP.mouse : SLIP.finger;
    svg.setPointerCapture(event.pointerId);
    svg.onpointermove = (moved) => {
      const [x, y] = this.picture.place(moved);
      const away = Math.hypot(moved.clientX - event.clientX, moved.clientY - event.clientY);
      if (this.moving || away > slip) this.move(start, [x - fromX, y - fromY]);
    };
    svg.onlostpointercapture = () => {
      svg.onpointermove = null;
      this.drop();
    };
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key } = event;
    const count = this.places.length;
    if (key === "Escape") {
      this.drop();
      this.choose(null);
      return;
    }
    // Some keyboards type brackets with AltGr, which comes as Ctrl and Alt.
    if (isForHost(event) && !event.altKey) return;
    if (key === "]") {
      this.drop();
      this.choose(this.row === null ? 0 : (this.row + 1) % count);
    } else if (key === "[") {
      this.drop();
      this.choose(this.row === null ? count - 1 : (this.row + count - 1) % count);
    } else if (key === "+") this.add(null);
    else if (this.row === null) return;
    else if (key === "Delete" || key === "Backspace") this.remove();
    else if (ARROWS[key]) {
      const [down, right] = ARROWS[key];
      const stride = event.shiftKey ? 12 : 3;
      this.move(this.held(this.row), [stride * right, stride * down]);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.drop(), 400);
    } else return;
    event.preventDefault();
  }
}

/** @param {{ model: Model, el: HTMLElement }} host */
export function renderExplore({ model, el }) {
  /** @type {Player<ExploreScene>} */
  const player = new Player(el, reportStep);
  player.find("controls").after(make("div", { className: "hct-tools", innerHTML: TOOLS }));
  player.find("tools").prepend(player.find("menus"));
  const line = new Line(model, player, showAnswer, showMenus);
  const editor = new Editor(player, send);
  player.onDraw = () => editor.refresh();
  player.onShow = () => {
    const isTied = player.scene.ties?.includes(player.stage.beat.number);
    player.find("tie").classList.toggle("hct-unseen", !isTied);
    // A scene of one beat does not know how far into a step it is.
    if (player.scene.stops && model.get("_into") !== player.into) line.set("_into", player.into);
  };
  player.find("tie").onclick = () => send({ action: "tie", step: player.stage.beat.number });
  player.find("undo").onclick = () => start("undo");
  player.find("reset").onclick = () => start("reset");

  /** @param {Message} message */
  function send(message) {
    const pictures = [...player.stage.pictures.values()];
    const forms = Object.fromEntries(pictures.map(({ panel, form }) => [panel, form?.nth ?? 0]));
    line.send({ ...message, forms });
  }

  function reportStep() {
    if (player.step !== model.get("step")) line.set("step", player.step);
  }

  /**
   * @param {string} action
   * @param {string} [name]
   */
  function start(action, name) {
    editor.choose(null);
    send({ action, name });
  }

  /** @param {string} notice */
  function showAnswer(notice) {
    player.find("notice").textContent = notice;
    if (!line.busy) showMenus();
  }

  // The menus say what the scene shows, even if Python refused a choice or never heard of it.
  function showMenus() {
    if (player.loading) return;
    for (const [action, { title, options, chosen }] of Object.entries(player.scene.menus)) {
      player.menu(title, options, chosen, (name) => start(action, name));
    }
  }

  function wantedPlace() {
    const step = model.get("step");
    return { step, into: !player.root.parentNode || step === player.step ? model.get("_into") : 0 };
  }

  /** @param {string} packed */
  async function load(packed) {
    const scene = await player.load(packed, wantedPlace);
    if (!scene) return;
    player.keepingFocus(showMenus);
    player.find("undo").ariaDisabled = String(!scene.canUndo);
  }

  line.on("change:_packed", () => load(model.get("_packed")));
  line.on("msg:custom", ({ beat }) => {
    if (beat) load(beat);
  });
  line.on("change:step", () =>
    player.soon((stops) => {
      const step = model.get("step");
      if (player.step !== step && stops[step] !== undefined) player.show(stops[step]);
    }),
  );
  load(model.get("_packed"));
  return () => line.close();
}
