// The live site's stand-in for a widget's model. It joins an activity's front end to Python.

import { renderExplore } from "../../widgets/explore/front.js";
import { renderQuiz } from "../../widgets/quiz/front.js";
/** @import { Place } from "../../player/player.js" */
/** @import { Listener, Message, Traits } from "../../player/types.js" */
/** @import { Python } from "./python.js" */
/** @import { Reply, Start } from "./types.js" */

export class Channel {
  /**
   * Shows the activity in an element.
   * @param {Python} python
   * @param {Start} start
   * @param {HTMLElement} el
   * @param {(place: Place) => void} onMove
   */
  constructor(python, { channel, name, place, packed }, el, onMove = () => {}) {
    this.python = python;
    this.channel = channel;
    this.onMove = onMove;
    /** @type {Traits} */
    this.traits = { _still: "", _packed: packed, step: place.step, _into: place.into };
    /** @type {[event: string, listener: Listener][]} */
    this.listeners = [];
    python.listeners.set(channel, (reply) => this.hear(reply));
    this.stop = { explore: renderExplore, quiz: renderQuiz }[name]({ model: this, el });
  }

  get place() {
    return { step: this.traits.step, into: this.traits._into };
  }

  close() {
    this.python.listeners.delete(this.channel);
    this.stop();
  }

  /** @param {Reply} reply */
  hear(reply) {
    let event = "msg:custom";
    if (reply._packed !== undefined) [this.traits._packed, event] = [reply._packed, "change:_packed"];
    if (reply.step !== undefined) {
      [this.traits.step, event] = [reply.step, "change:step"];
      this.save_changes();
    }
    for (const [heard, listener] of this.listeners) {
      if (heard === event) listener(reply);
    }
  }

  /**
   * @template {keyof Traits} Name
   * @param {Name} name
   */
  get(name) {
    return this.traits[name];
  }

  /**
   * @template {keyof Traits} Name
   * @param {Name} name
   * @param {Traits[Name]} value
   */
  set(name, value) {
    this.traits[name] = value;
  }

  save_changes() {
    this.onMove(this.place);
  }

  /** @param {Message} message */
  send(message) {
    if (this.python.state === "failed") throw new Error(this.python.status);
    this.python.ask(this.channel, message, this.place);
  }

  /**
   * @param {string} event
   * @param {Listener} listener
   */
  on(event, listener) {
    this.listeners.push([event, listener]);
  }

  /**
   * @param {string} _
   * @param {Listener} listener
   */
  off(_, listener) {
    this.listeners = this.listeners.filter(([, other]) => other !== listener);
  }

  excuse() {
    const { state, status } = this.python;
    return { starting: "This waits for Python to start.", ready: "Working…", failed: status }[state];
  }
}
