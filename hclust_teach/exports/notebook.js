// Turns a notebook's pictures into players. It uses no ids, so any number can share a page.
// Outputs that were saved by another release bring their own script, and are left to it.

/* global EDITION */
import { required } from "../player/dom.js";
import { Player } from "../player/player.js";

/** @type {NodeListOf<HTMLElement>} */
const hosts = document.querySelectorAll(`.hct-output[data-player="${EDITION}"][data-beats]`);
for (const host of hosts) {
  const packed = required(host.dataset.beats);
  delete host.dataset.beats;
  new Player(host).load(packed);
  // marimo puts each output in a frame, which it measures before the player is there.
  // The frame belongs to the window outside, so `instanceof` would not know it.
  const frame = /** @type {HTMLIFrameElement | null} */ (window.frameElement);
  if (frame?.getAttribute("onload")?.includes("resizeIframe")) {
    const fit = () => {
      frame.style.height = `${document.documentElement.offsetHeight + 4}px`;
    };
    new ResizeObserver(fit).observe(host);
  }
}
