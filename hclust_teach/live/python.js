// The page's end of the line to Python, and how its start is getting on.

/* global WORKER */
import { make } from "../player/dom.js";
/** @import { Place } from "../player/player.js" */
/** @import { Reply, Request } from "./types.js" */

const FROM_A_FILE =
  "Python can't start in a page that was opened as a file. Put the site on a web server, or run " +
  '"python -m http.server" in its folder and open the address that it prints.';

export class Python {
  /** @param {string} hostClass The one in hclust_teach/live that answers this page. */
  constructor(hostClass) {
    /** @type {Map<string, (reply: Reply) => void>} By whom a reply is for. */
    this.listeners = new Map([["python", (reply) => this.hearOfStart(reply)]]);
    /** @type {HTMLElement[]} */
    this.gauges = [];
    this.share = 0;
    this.status = "Loading Python…";
    /** @type {"starting" | "ready" | "failed"} */
    this.state = "starting";
    if (location.protocol === "file:") this.fail(FROM_A_FILE);
    else {
      this.worker = new Worker(WORKER, { type: "module", name: hostClass });
      this.worker.onmessage = ({ data }) => this.hear(data);
      this.worker.onerror = () => this.hearOfStart({ to: "python", failure: "it was not loaded" });
    }
    this.showStatus();
  }

  /** @param {Reply} reply */
  hear(reply) {
    this.listeners.get(reply.to)?.(reply);
  }

  /**
   * @param {string} to
   * @param {Request["message"]} message
   * @param {Place} place
   * @param {boolean} isQuiet Whether the page has the replies already.
   */
  ask(to, message, place = { step: 0, into: 0 }, isQuiet = false) {
    this.worker?.postMessage({ to, message, place, isQuiet });
  }

  /** @param {Reply} reply */
  hearOfStart({ loaded = 0, total = 0, isReady, failure }) {
    if (this.state !== "starting") return;
    if (failure) {
      this.fail(`Python did not start: ${failure.slice(0, 160)}. Reload the page to try again.`);
    } else if (isReady) [this.state, this.status] = ["ready", ""];
    else {
      const [some, all] = [loaded, total].map((bytes) => (bytes / 1e6).toFixed(1));
      this.share = loaded / total;
      this.status = loaded < total ? `Loading Python: ${some} of ${all} MB` : "Starting Python…";
    }
    this.showStatus();
  }

  /** @param {string} why */
  fail(why) {
    [this.state, this.status] = ["failed", why];
    this.worker?.terminate();
  }

  // An element that shows the status, until Python is ready.
  gauge() {
    const gauge = make("span", { className: "gauge" });
    gauge.append(make("progress", { ariaLabel: "Loading Python" }), make("span", {}));
    this.gauges.push(gauge);
    this.showStatus();
    return gauge;
  }

  showStatus() {
    document.documentElement.dataset.python = this.state;
    for (const gauge of this.gauges) {
      const [bar, words] = gauge.children;
      if (this.share < 1) bar.setAttribute("value", String(this.share));
      else bar.removeAttribute("value");
      if (this.state === "failed") words.role = "alert";
      words.textContent = this.status;
    }
  }
}
