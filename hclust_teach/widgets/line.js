// The line to Python. Every message is answered, so silence means that Python is busy or gone.

import { make, required } from "../player/dom.js";
/** @import { Player } from "../player/player.js" */
/** @import { Listener, Message, Model, Traits } from "../player/types.js" */

const PATIENCE = 2000;
// A new kernel has run none of the cells above, so this cell alone would fail.
const SILENT =
  "Python is not answering. If the kernel is gone, and not just busy, choose Run ▸ Run All Cells.";
const GONE = "The kernel is gone, so this can't change any more. Choose Run ▸ Run All Cells.";

export class Line {
  /**
   * @param {Model} model
   * @param {Player} player
   * @param {(notice: string) => void} onAnswer Gets Python's notice.
   * @param {() => void} onSilence Called when no answer is coming.
   */
  constructor(model, player, onAnswer, onSilence = () => {}) {
    this.model = model;
    this.player = player;
    this.onSilence = onSilence;
    /** @type {Message[]} */
    this.queue = [];
    this.busy = false;
    this.alarm = make("div", { className: "hct-alarm", role: "alert" });
    // The picture that stands in for this widget is hidden for as long as the widget shows.
    const still = `[data-still="${model.get("_still")}"]`;
    const rule = `:is(${still}, .jp-OutputArea-child:has(${still})) { display: none !important; }`;
    player.find("top").after(this.alarm, make("style", { textContent: rule }));
    /** @type {[string, Listener][]} */
    this.listeners = [];
    this.on("comm_live_update", () => this.send({ action: "ping" }));
    this.on("msg:custom", ({ notice }) => {
      if (notice === undefined) return;
      clearTimeout(this.timer);
      this.busy = false;
      this.warn("");
      this.flush();
      onAnswer(notice);
    });
  }

  /**
   * @param {string} event
   * @param {Listener} listener
   */
  on(event, listener) {
    this.listeners.push([event, listener]);
    this.model.on(event, listener);
  }

  close() {
    clearTimeout(this.timer);
    this.player.pause();
    for (const [event, listener] of this.listeners) this.model.off(event, listener);
  }

  /**
   * One message is in flight at a time. A move that is still waiting gives way to a later one.
   * @param {Message} message
   */
  send(message) {
    if (message.action === "move" && this.queue.at(-1)?.action === "move") this.queue.pop();
    this.queue.push(message);
    if (this.busy && this.alarm.textContent) this.onSilence();
    this.flush();
  }

  flush() {
    if (this.busy || !this.queue.length) return;
    const message = required(this.queue.shift());
    this.busy = this.attempt(() => this.model.send(message));
    if (this.busy) this.timer = setTimeout(() => this.warn(this.model.excuse?.() ?? SILENT), PATIENCE);
  }

  /**
   * Changes a trait, which needs no answer.
   * @template {keyof Traits} Name
   * @param {Name} name
   * @param {Traits[Name]} value
   */
  set(name, value) {
    if (this.alarm.textContent === GONE) return;
    this.model.set(name, value);
    this.attempt(() => this.model.save_changes());
  }

  /** @param {() => void} sending */
  attempt(sending) {
    try {
      sending();
      return true;
    } catch {
      this.warn(this.model.excuse?.() ?? GONE);
      return false;
    }
  }

  /** @param {string} text */
  warn(text) {
    this.alarm.textContent = text;
    if (text) this.onSilence();
  }
}
