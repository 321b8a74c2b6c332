// A mark's shape as an SVG element.

import { between } from "./motion.js";
/** @import { Paths, Shape, Stretcher } from "./types.js" */

const TAGS = { line: "path", ring: "path", dots: "path", text: "text", upright: "text" };

/** @param {string} tag */
export const makeSvg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** @param {Shape} shape */
export const isText = ([kind]) => kind === "text" || kind === "upright";

/** @param {Shape} shape */
export function elementFor([kind]) {
  return makeSvg(kind === "image" ? kind : TAGS[kind]);
}

/**
 * Gives an element a shape.
 * @param {SVGElement} node
 * @param {Shape} shape
 * @param {Stretcher} at Where a position is, once the picture is stretched.
 */
export function shapeInto(node, [kind, paths, size = 0, text = "", anchor = ""], at) {
  const places = paths.map((path) => {
    const pairs = [];
    for (let i = 0; i < path.length; i += 2) pairs.push(at(path[i], path[i + 1]));
    return pairs;
  });
  /** @type {Record<string, string | number>} */
  let attributes;
  if (kind === "line" || kind === "ring") {
    const end = kind === "ring" ? "Z" : "";
    attributes = { d: places.map((pairs) => `M${pairs.join(" ")}${end}`).join("") };
  } else if (kind === "dots") {
    const circle = `a${size} ${size} 0 1 0 ${2 * size} 0a${size} ${size} 0 1 0 ${-2 * size} 0`;
    const outline = text || `m${-size} 0${circle}`;
    attributes = { d: places[0].map(([x, y]) => `M${x} ${y}${outline}`).join("") };
  } else if (kind === "image") {
    const [[x, y], [right, bottom]] = places[0];
    attributes = { x, y, width: right - x, height: bottom - y, href: text };
  } else {
    const [[x, y]] = places[0];
    attributes = { x, y, "font-size": size, "text-anchor": anchor };
    if (kind === "upright") attributes.transform = `rotate(-90 ${x} ${y})`;
    if (node.textContent !== text) node.textContent = text;
  }
  for (const name in attributes) node.setAttribute(name, String(attributes[name]));
}

/**
 * Whether one shape can turn into the other, corner by corner.
 * @param {Shape} a
 * @param {Shape} b
 */
export function isSameKind(a, b) {
  const corners = [a, b].map(([kind, paths, , , anchor]) => [kind, anchor, paths.map((p) => p.length)]);
  return String(corners[0]) === String(corners[1]);
}

/**
 * A shape, part of the way to its own place from another.
 * @param {Paths} from
 * @param {Shape} shape
 * @param {number} share
 * @returns {Shape}
 */
export function partWay(from, [kind, paths, size, text, anchor], share) {
  const now = paths.map((path, i) => path.map((to, j) => between(from[i][j], to, share)));
  return [kind, now, size, text, anchor];
}
