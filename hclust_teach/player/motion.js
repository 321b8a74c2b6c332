// Plays a motion as scene/motion.py describes it, forward or backward.

/** @import { Motion, Timing, Track } from "./types.js" */

/**
 * How far along a timing is, from 0 to 1. It starts and ends gently.
 * @param {Timing} timing
 * @param {number} time
 */
export function progress([start, length], time) {
  if (time <= start || time >= start + length) return Number(time >= start + length);
  const share = (time - start) / length;
  return share * share * (3 - 2 * share);
}

/** @type {(from: number, to: number, share: number) => number} */
export const between = (from, to, share) => from + share * (to - from);

/**
 * How much shows at each time, from 0 to 1, of something that only one of the two beats has.
 * @param {Motion} motion
 * @param {string} key
 * @param {boolean} isLater
 * @returns {(time: number) => number}
 */
export function presence(motion, key, isLater) {
  const timing = motion.cues[key] ?? (isLater ? motion.enter : motion.leave);
  return (time) => (isLater ? progress(timing, time) : 1 - progress(timing, time));
}

/**
 * Whether something that both beats have has taken its later text and look.
 * @param {Motion} motion
 * @param {string} key
 * @param {number} time
 */
export const hasTurned = (motion, key, time) => time >= (motion.cues[key]?.[0] ?? 0);

/**
 * Reveals a share of an element from its top. From the left, part of a number would read as another
 * number.
 * @param {HTMLElement | SVGElement} node
 * @param {number} share
 */
export function wipe(node, share) {
  node.style.clipPath = share < 1 ? `inset(0 -20% ${100 - 100 * share}% -20%)` : "";
}

/**
 * A track that does its work only when its value changes.
 * @template T
 * @param {(time: number) => T} value
 * @param {(value: T) => void} show
 * @returns {Track}
 */
export function whenChanged(value, show) {
  /** @type {T | undefined} */
  let last;
  return (time) => {
    const now = value(time);
    if (now !== last) show(now);
    last = now;
  };
}

export class Clock {
  constructor() {
    this.frame = 0;
    /** @type {(() => void) | null} */
    this.atEnd = null;
  }

  get isRunning() {
    return this.atEnd !== null;
  }

  /**
   * @param {Track[]} tracks
   * @param {number} length The motion's length, in seconds.
   * @param {number} rate The speed: 1 is normal. Below 0, it runs backward.
   * @param {() => void} atEnd
   */
  run(tracks, length, rate, atEnd) {
    const begun = performance.now();
    const tick = () => {
      const passed = ((performance.now() - begun) / 1000) * Math.abs(rate);
      if (passed >= length) {
        this.finish();
        return;
      }
      for (const track of tracks) track(rate > 0 ? passed : length - passed);
      this.frame = requestAnimationFrame(tick);
    };
    this.atEnd = atEnd;
    this.frame = requestAnimationFrame(tick);
  }

  finish() {
    const { atEnd } = this;
    cancelAnimationFrame(this.frame);
    this.atEnd = null;
    atEnd?.();
  }
}
