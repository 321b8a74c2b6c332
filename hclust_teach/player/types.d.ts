// What Python sends to the browser. Only the type checker reads this file.
// tests/player/test_types.py checks it against real payloads.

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

/** A run of leaves in the tree's order, from `start` up to but not including `end`. */
export type Span = [start: number, end: number];
/** A range along a picture's axis. Dragging into it moves the player to `step`. */
export type Stretch = [from: number, to: number, step: number];
export type XY = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];

/** Each path is x, y, x, y and so on. Divide by the scene's `fine` to get the picture's units. */
export type Paths = number[][];
/**
 * `size` is the radius of dots, or the font size of a text. `text` also holds an image's address,
 * and the SVG outline of dots that are not circles.
 */
export type Shape = [
  kind: "line" | "ring" | "dots" | "text" | "upright" | "image",
  paths: Paths,
  size?: number,
  text?: string,
  anchor?: string,
];
/** One thing drawn in a picture, as in drawing/marks.py. Empty fields at its end are left off. */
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
  /** This form's index among those of its panel, of which the roomiest is first. */
  nth: number;
  description: string;
  size: XY;
  /** The part that takes the extra room when the picture is stretched. */
  frame: [left: number, top: number, right: number, bottom: number];
  keepsShape: boolean;
  handle: [axis: "x" | "y", stretches: Stretch[]] | null;
  /** Leaves that stand evenly along a line, whose ends are x, y, x, y as in `Paths`. */
  leafLine: [leaves: Span, ends: number[]] | null;
  /** The marks that last for whole steps: those drawn under a beat's own marks, and those over. */
  under: Mark[];
  over: Mark[];
}

/**
 * Each panel's box, in shares of the layout's width and height. `excerpt` is used while the table
 * is an excerpt, and `whole` while it is whole.
 */
export interface Layout {
  width: number;
  height: number;
  excerpt: Record<string, Box | undefined>;
  whole: Record<string, Box | undefined>;
}

export interface Table {
  /** The heads. A cluster's key is its id, and its text is null if that is just its label. */
  columns: [key: string, text: string | null, ems: number][];
  rows: [key: string, text: string | null][];
  cells: string[][];
  /** For each cell, its role, as `Cell` in explanation/tables.py lists them. */
  roles: string[][];
  /** The width of the first column, and the heights of the head, a row and the note. */
  ems: [firstColumn: number, head: number, row: number, note: number];
  note: string;
  isExcerpt: boolean;
  /** The rows and columns to show, and their note, if the whole table is too small to read. */
  kept?: [rows: number[], columns: number[], note: string];
  /** For each cell, the index of its arithmetic in the scene's `notes`, or null if it has none. */
  notes?: (number | null)[][];
}

/** In seconds from the start of a motion. */
export type Timing = [start: number, length: number];

/** How one beat turns into the next. scene/motion.py explains the fields. */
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

/** A caption: its sentences, its worked lines, and the width of a column of those lines. */
export type Passage = [words: string, working: string[], columnEms: number];

/** What shows while a table's cell is pointed at. */
export interface Note {
  caption: Passage;
  /** A list of marks for each of the scene's `forms`. */
  marks: Mark[][];
  /** The clusters to highlight. */
  lit: Span[];
}

export interface Beat extends Note {
  /** How many steps are done. */
  step: number;
  /** The step that this beat is about. */
  number: number;
  heading: string;
  table: Table | null;
  /** For each of the scene's `forms`, the marks that show only in the motion into this beat. */
  passing: Mark[][] | null;
  /** The index, in the scene's `motions`, of the motion into this beat. */
  motion: number;
  seconds: [moving: number, staying: number];
}

export interface Scene {
  title: string;
  /** What was left out of the data, or changed. */
  caveats: string;
  /** The leaves' names, in the tree's order. */
  leaves: string[];
  /** The known classes. `codes` has, for each leaf, its class's index in `names` and `tips`. */
  classes: { names: string[]; tips: string[]; codes: number[] } | null;
  lastStep: number;
  /** Positions in `Paths` are whole numbers, with this many to a picture's unit. */
  fine: number;
  /** The brackets that a sentence puts around a label that lists a cluster's members. */
  brackets: [open: string, close: string];
  /** The title of each kind of panel. */
  titles: Record<string, string>;
  /** For a cell's role, the role that the cell is drawn in until its cue in a motion. */
  waiting: Record<string, string | undefined>;
  layouts: Layout[];
  forms: Form[];
  /** Indexed by a cluster's id. In a quiz, a cluster that is still to be found is null. */
  clusters: ([start: number, count: number, label: string, listsMembers: boolean] | null)[];
  /** A span of leaves has this colour of the palette from step `first` to step `last`. */
  colourings: [start: number, end: number, colour: number, first: number, last: number][];
  beats: Beat[];
  motions: Motion[];
  notes: Note[];
  /** The text about each step's row of SciPy's linkage matrix, by the step's number. */
  rows: Record<number, string | undefined>;
  /** The beat at which each step ends. A scene of one beat has none. */
  stops?: number[];
}

/**
 * A scene as it travels inside a "packed" string. Its beats are a list for each field, which
 * compresses better. `unpack` in player.js turns them into a list of beats.
 */
export type Sent<S extends Scene> = Omit<S, "beats"> & {
  beats: { [Field in keyof Beat]: Beat[Field][] };
};

// Used only among the player's scripts.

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
  /** The box of the thing that is pointed at, which the tip stands beside. */
  near: DOMRect;
  /** The text that is showing in that box. */
  shown?: string | null;
  /** The box of the picture that holds the leaf. */
  panel?: DOMRect;
  /** Whether the tip leaves out the list of the cluster's members. */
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

/** A menu's items, by the name that choosing one gives. */
export type Options = Record<string, { text: string; disabled: boolean }>;

// From exports/formats/html.py.

export interface Page {
  /** The method that the page opens with. It is empty for a comparison. */
  method: string;
  step: number;
  pace: number;
  menu: Options;
  /** For each way to write a method in the page's address, the method's name. */
  spellings: Record<string, string>;
  /** Packed scenes, by method. */
  scenes: Record<string, string>;
}

// From widgets/explore/activity.py.

export interface ExploreScene extends Scene {
  menus: Record<string, { title: string; options: Options; chosen: string }>;
  /**
   * Null if the points can't be edited. For each form of their picture, by its `nth`: where the
   * dots are drawn, and where the points truly are. A dot may have been nudged aside.
   */
  editing: {
    places: Record<number, XY[]>;
    truePlaces: Record<number, XY[]>;
    names: string[];
  } | null;
  canUndo: boolean;
  /** The numbers of the steps that have a tie. A scene of one beat lacks this and `serial`. */
  ties?: number[];
  /** Counts the scenes sent, so that a widget sees a change even if a scene is sent again. */
  serial?: number;
}

// From widgets/quiz/activity.py.

export interface Quiz {
  /** Goes back with each message, so that Python can ignore a second click in the same turn. */
  turn: number;
  /** Tells one question from the next. It is null when the quiz is finished. */
  question: string | null;
  /** The labels of the boxes to type in. There are none if the answer is a click in the table. */
  fields: string[];
  /** The boxes' texts when the `verdicts` were given. */
  judged: string[];
  /** The boxes' texts that the `feedback` is about. A hint is about none. */
  typed: string[];
  verdicts: { correct: boolean; mistake: string | null; message: string }[];
  /** Whether a click picks a whole row of the table, and not one cell. */
  byRow: boolean;
  /** Whether picking nothing is one of the possible answers. */
  canDecline: boolean;
  feedback: string;
  mood: "right" | "wrong" | "";
}

export interface QuizScene extends Scene {
  quiz: Quiz;
}

// To and from widgets/activity.py.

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

/** The values that a widget shares with Python. A quiz has only `_still` and `_packed`. */
export interface Traits {
  /** Names the picture that stands in for the widget while there is no kernel. */
  _still: string;
  /** The packed scene. */
  _packed: string;
  /** How many beats the student has gone past the end of `step`. */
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
  /** On the live site, what to tell the student while Python has not answered. */
  excuse?(): string;
}
