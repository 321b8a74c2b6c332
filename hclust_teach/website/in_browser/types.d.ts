// What the live site's pages and Python say to each other. Only the type checker reads this file.

import { Place } from "../../player/player.js";
import { ExploreScene, Message } from "../../player/types.js";

declare global {
  // course/runtime.py writes this above the worker,
  const PARTS: Record<string, Part>;
  // and course/live_pages.py these above a page's script.
  const WORKER: string;
  const OPENING: Reply[];
  const MOST_BYTES: number;
}

/** A file of the runtime, compressed. */
export interface Part {
  name: string;
  size: number;
}

/** See host.py. */
export interface Request {
  to: string;
  message: Message | ({ action: string } & Record<string, unknown>);
  place: Place;
}

export interface Start {
  channel: string;
  name: "explore" | "quiz";
  place: Place;
  packed: string;
}

export interface Entry {
  text: string;
  options: Record<string, string>;
}

export interface State {
  entry: Entry;
  summary: string;
  menus: ExploreScene["menus"];
  view: string;
  /** Without the place. Null if the data is too long for one. */
  address: string | null;
  /** Whether the reader has just given this data. */
  isNew: boolean;
}

export interface Reply {
  to: string;
  /** Ends the replies to a request. */
  notice?: string;
  start?: Start;
  // To an activity.
  _packed?: string;
  beat?: string;
  step?: number;
  // From lesson.py.
  verdicts?: [isRight: boolean, message: string][];
  // From workbench.py.
  fill?: Entry;
  state?: State;
  comparison?: string;
  solution?: string;
  instead?: string;
  // From the worker, as it starts.
  loaded?: number;
  total?: number;
  isReady?: boolean;
  failure?: string;
}
