// What Python sends to the browser. Only the type checker reads this file.

declare global {
  // player/assets.py writes these two above the joined modules.
  const STYLE_SHEET: string;
  const EDITION: string;
  // exports/formats/html.py writes this one, in a saved page only.
  const PAGE: Page;

  // Browsers have this option, but TypeScript's list lacks it.
  interface FocusOptions {
    focusVisible?: boolean;
  }
}

// From player/payload.py.

/** A run of leaves, [start, end). */
export type Span = [start: number, end: number];
export type Stretch = [from: number, to: number, step: number];
export type XY = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];

/** Each path is x, y, x, y and so on, in `fine` parts of a unit. */
export type Paths = number[][];
/** The size is a dot's radius, or a text's. An image's text is its address, and that of dots their outline. */
export type Shape = [
  kind: "line" | "ring" | "dots" | "text" | "upright" | "image",
  paths: Paths,
  size?: number,
  text?: string,
  anchor?: string,
];
/** See scene/marks.py. */
export type Mark = [
  role: string,
  shape: Shape,
  key?: string,
  span?: Span | null,
  steps?: [first: number, last: number] | null,
  origin?: Paths | null,
  fate?: Paths | null,
];

/** A picture, laid out for one size. See player/forms.py. */
export interface Form {
  panel: string;
  /** Among that panel's forms. */
  nth: number;
  description: string;
  size: XY;
  frame: [left: number, top: number, right: number, bottom: number];
  keepsShape: boolean;
  handle: [axis: "x" | "y", stretches: Stretch[]] | null;
  leafLine: [leaves: Span, ends: number[]] | null;
  under: Mark[];
  over: Mark[];
}

/** The places are shares of the room, by panel. */
export interface Layout {
  width: number;
  height: number;
  excerpt: Record<string, Box | undefined>;
  whole: Record<string, Box | undefined>;
}

export interface Table {
  /** A cluster's key is its id. Its text is null where that is its label. */
  columns: [key: string, text: string | null, ems: number][];
  rows: [key: string, text: string | null][];
  cells: string[][];
  roles: string[][];
  ems: [firstColumn: number, head: number, row: number, note: number];
  note: string;
  isExcerpt: boolean;
  /** The part to show if the whole can't be read. */
  kept?: [rows: number[], columns: number[], note: string];
  /** Places among the scene's notes. */
  notes?: (number | null)[][];
}

export type Timing = [start: number, length: number];

/** See scene/motion.py. */
export interface Motion {
  leave: Timing;
  move: Timing;
  enter: Timing;
  cues: Record<string, Timing | undefined>;
  ends: Record<string, number | undefined>;
  trips: [source: string, target: string, timing: Timing][];
  moves_table: boolean;
  seconds: number;
}

export type Passage = [words: string, working: string[], columnEms: number];

export interface Note {
  caption: Passage;
  /** For each of the scene's forms. */
  marks: Mark[][];
  lit: Span[];
}

export interface Beat extends Note {
  /** How many steps are done. */
  step: number;
  /** The step that this beat is about. */
  number: number;
  heading: string;
  table: Table | null;
  passing: Mark[][] | null;
  /** Its place among the scene's motions. */
  motion: number;
  seconds: [moving: number, staying: number];
}

export interface Scene {
  title: string;
  caveats: string;
  /** Their names. */
  leaves: string[];
  /** The known classes. Their codes are by leaf. */
  classes: { names: string[]; tips: string[]; codes: number[] } | null;
  lastStep: number;
  fine: number;
  /** In a sentence, they enclose a label that lists members. */
  brackets: [open: string, close: string];
  /** By kind of panel. */
  titles: Record<string, string>;
  /** By a cell's role, the one that it has until its cue. */
  waiting: Record<string, string | undefined>;
  layouts: Layout[];
  forms: Form[];
  /** By id. A quiz lacks those that are still to come. */
  clusters: ([start: number, count: number, label: string, listsMembers: boolean] | null)[];
  colourings: [start: number, end: number, colour: number, first: number, last: number][];
  /** They come as a list for each field, until `unpack` has them. */
  beats: Beat[];
  motions: Motion[];
  notes: Note[];
  /** SciPy's row, by the number of its step. */
  rows: Record<number, string | undefined>;
  /** The beat at which each step ends. A scene of one beat has none. */
  stops?: number[];
}

// The player's own.

export type Stretcher = (x: number, y: number) => XY;
/** Shows something as it is at a time in a motion. */
export type Track = (time: number) => void;

/** An element that belongs to a cluster or to some steps, and how it was last painted. */
export interface Drawn {
  node: HTMLElement | SVGElement;
  span?: Span | null;
  steps?: [first: number, last: number] | null;
  mark?: Mark;
  shown?: boolean;
  colour?: number | "";
  lit?: boolean;
}

/** What is pointed at: a cluster, perhaps by way of one of its leaves. */
export interface Subject {
  cluster: Span;
  leaf?: number;
  /** Its place among the panels, and the text that it shows there. */
  near: DOMRect;
  shown?: string | null;
  /** The picture that a leaf is in. */
  panel?: DOMRect;
  /** Whether to leave its members out. */
  isBrief?: boolean;
}

/** A table's cell or head, in pixels. `x` and `y` are the place by which it is moved. */
export interface Cell {
  x: number;
  y: number;
  left: number;
  top: number;
  size: XY;
  em: number;
  role: string;
  text: string;
  node: HTMLElement;
}

// From player/menus.py.

export type Options = Record<string, { text: string; disabled: boolean }>;

// From exports/formats/html.py.

export interface Page {
  method: string;
  step: number;
  pace: number;
  menu: Options;
  spellings: Record<string, string>;
  /** Packed scenes, by method. */
  scenes: Record<string, string>;
}

// From activities/explore.py.

export interface ExploreScene extends Scene {
  menus: Record<string, { title: string; options: Options; chosen: string | null }>;
  /** The places are by the form's `nth`. */
  editing: {
    places: Record<number, XY[]>;
    truePlaces: Record<number, XY[]>;
    names: string[];
  } | null;
  canUndo: boolean;
  ties?: number[];
}

// From activities/quiz.py.

export interface Quiz {
  turn: number;
  question: string | null;
  fields: string[];
  /** The boxes' texts when the `verdicts` were given. */
  judged: string[];
  /** The boxes' texts that the `feedback` is about. A hint is about none. */
  typed: string[];
  verdicts: { correct: boolean; mistake: string | null; message: string }[];
  byRow: boolean;
  canDecline: boolean;
  feedback: string;
  mood: "right" | "wrong" | "";
}

export interface QuizScene extends Scene {
  quiz: Quiz;
}

// To and from activities/activity.py.

/** The arguments of an activity's `act`. */
export interface Message {
  action: string;
  name?: string;
  step?: number;
  row?: number | null;
  place?: XY | null;
  /** Which form of each picture is in use. */
  forms?: Record<string, number>;
  turn?: number;
  reply?: string[] | number[] | null;
}

/** A `notice` answers a message. A `beat` is a packed scene of one beat. */
export type Listener = (news: { notice?: string; beat?: string }) => void;

/** A quiz has only the first two. */
export interface Traits {
  _still: string;
  _packed: string;
  _into: number;
  step: number;
}

/** The part of anywidget's model that the activities use. The live site has its own. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  send(message: Message): void;
  on(event: string, listener: Listener): void;
  off(event: string, listener: Listener): void;
  /** Why no answer comes, outside a notebook. */
  excuse?(): string;
}
