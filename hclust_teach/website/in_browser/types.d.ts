// What the live site's pages and Python say to each other. Only the type checker reads this file.
// tests/player/test_types.py checks it against real replies.

import { Place } from "../../player/player.js";
import { ExploreScene, Message } from "../../player/types.js";

declare global {
  // website/builder/runtime.py writes this one above the worker's script.
  const PARTS: Record<string, Part>;
  // website/builder/live_pages.py writes these three above a page's script.
  const WORKER: string;
  const OPENING: PythonReply[];
  const MOST_BYTES: number;
}

/** A file of the runtime, compressed. */
export interface Part {
  name: string;
  size: number;
}

/** What a page asks of `Host.answer` in host.py. `place` is where the page's player is. */
export interface Request {
  to: string;
  message: Message | ({ action: string } & Record<string, unknown>);
  place: Place;
}

/** Tells the page to show an activity, whose later replies are addressed to `channel`. */
export interface Start {
  channel: string;
  name: "explore" | "quiz";
  place: Place;
  packed: string;
}

/** The text in the box for the reader's data, and the options for reading it. */
export interface Entry {
  text: string;
  options: Record<string, string>;
}

/** What try.html shows around its view. */
export interface State {
  entry: Entry;
  /** Says how the data was read. */
  summary: string;
  menus: ExploreScene["menus"];
  view: string;
  /** The page's address after the #, without the player's place. Null if the data is too long. */
  address: string | null;
  /** Whether the reader has just given this data. */
  isNew: boolean;
}

/** One of the replies that `Host.answer` gives to a request. */
export interface PythonReply {
  /** The part of the page that listens for it, or an activity's channel. */
  to: string;
  /** Ends the replies to a request. It says why the request was refused, or else is empty. */
  notice?: string;
  start?: Start;

  // To an activity: a packed scene, a packed scene of one beat, and the step to move to.
  _packed?: string;
  beat?: string;
  step?: number;

  /** From lesson.py, for each answer to an exercise. */
  verdicts?: [isRight: boolean, message: string][];

  // The rest are from workbench.py.
  /** What to put in the box for the reader's data. */
  fill?: Entry;
  state?: State;
  /** The packed scene that compares the methods. */
  comparison?: string;
  /** The worked solution, as a page of HTML. */
  solution?: string;
  /** A sentence to show in place of a view that does not suit the data. */
  instead?: string;
}

/** All that the worker posts: Python's replies, and its own news while Python starts. */
export interface Reply extends PythonReply {
  /** How many bytes of the runtime have been loaded, out of `total`. */
  loaded?: number;
  total?: number;
  isReady?: boolean;
  /** Why Python could not start. */
  failure?: string;
}
