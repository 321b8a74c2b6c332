// An empty plane, ten units wide. A click puts a point there, or takes away the one that is there.

import { required } from "../../player/dom.js";
/** @import { XY } from "../../player/types.js" */

const NEAR = 0.25;

/**
 * @param {SVGSVGElement} svg Its own units are the plane's, with y pointing down.
 * @param {(text: string) => void} onChange Gets the points as they would be typed.
 */
export function startPad(svg, onChange) {
  const dots = required(svg.querySelector("g"));
  /** @type {XY[]} */
  let points = [];
  dots.replaceChildren();
  svg.onclick = ({ clientX, clientY }) => {
    const at = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    const [x, y] = [at.x, 10 - at.y].map((length) => Math.round(10 * length) / 10);
    if (Math.min(x, y) < -NEAR || Math.max(x, y) > 10 + NEAR) return;
    const others = points.filter((point) => Math.hypot(point[0] - x, point[1] - y) > NEAR);
    points = others.length < points.length ? others : [...points, [x, y]];
    dots.innerHTML = points
      .map(([right, up], i) => {
        const dot = `<circle cx="${right}" cy="${10 - up}" r=".15"/>`;
        return `${dot}<text x="${right + 0.55}" y="${9.8 - up}">p${i + 1}</text>`;
      })
      .join("");
    onChange(["x,y", ...points].join("\n"));
  };
}
