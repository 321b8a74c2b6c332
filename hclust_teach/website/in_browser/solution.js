// The worked solution, to read, print and download.

import { make } from "../../player/dom.js";

/**
 * @param {HTMLElement} host
 * @param {string} page A whole page, in which Python has escaped the reader's text.
 */
export function showSolution(host, page) {
  const sheet = make("div", { className: "sheet" });
  sheet.attachShadow({ mode: "open" }).innerHTML = page;
  const printer = make("button", { type: "button", textContent: "Print", onclick: () => print() });
  const href = `data:text/html;charset=utf-8,${encodeURIComponent(page)}`;
  const link = make("a", { href, download: "solution.html", textContent: "Download" });
  const buttons = make("p", { className: "saving" });
  buttons.append(printer, link);
  host.replaceChildren(buttons, sheet);
}
