// The page's end of the line to Python, and how its start is getting on.

/* global WORKER */
import { make } from "../../player/dom.js";
/** @import { Place } from "../../player/player.js" */
/** @import { Reply, Request } from "./types.js" */

const SERVE = 'build the site with "hclust-teach course --live --serve"';
const FROM_A_FILE =
  "Python can't start in a page that was opened as a file. Put the site on a web server, or " +
  `${SERVE} and open the address that it prints.`;

/** @param {string} failure */
const didNotStart = (failure) =>
  `Python did not start: ${failure.slice(0, 160)}. Reload the page to try again.`;

// A browser doesn't tell the page why it refused a worker's script, so this asks the server.
async function whyNoWorker() {
  const response = await fetch(WORKER).catch(() => null);
  if (!response?.ok) return didNotStart(`${WORKER} could not be fetched`);
  const type = response.headers.get("Content-Type") ?? "";
  if (/(java|ecma)script/i.test(type)) return didNotStart("it was not loaded");
  return (
    `Python can't start, because this server sends .js files as "${type}". Set it to send them ` +
    `as "text/javascript", or ${SERVE}.`
  );
}

export class Python {
  /** @param {string} hostClass The Python class, in this folder, that answers this page. */
  constructor(hostClass) {
    /** @type {Map<string, (reply: Reply) => void>} Each listener, by the `to` of its replies. */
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
      this.worker.onerror = async () => {
        if (this.state === "starting") this.fail(await whyNoWorker());
      };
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
    if (failure) this.fail(didNotStart(failure));
    else if (isReady) [this.state, this.status] = ["ready", ""];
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
    this.showStatus();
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
