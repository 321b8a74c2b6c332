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

export interface Panel {
  width: number;
  height: number;
  description: string;
  handle: { axis: "x" | "y"; stretches: Stretch[] } | null;
  under: string;
  over: string;
}

export interface Note {
  caption: string;
  /** Markup, by the name of its panel. */
  marks: Record<string, string | undefined>;
  lit: Span[];
}

export interface Beat extends Note {
  /** How many steps are done. */
  step: number;
  /** The step that this beat is about. */
  number: number;
  heading: string;
  table: string | null;
  excerpt: boolean;
  seconds: number;
}

export interface Scene {
  title: string;
  caveats: string;
  layout: string;
  leaves: number;
  lastStep: number;
  panels: Record<string, Panel>;
  colourings: [start: number, end: number, colour: number, first: number, last: number][];
  beats: Beat[];
  notes: Note[];
  /** SciPy's row, by the number of its step. */
  rows: Record<number, string | undefined>;
  /** The beat at which each step ends. A scene of one beat has none. */
  stops?: number[];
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

// From widgets/explore.py.

export type XY = [x: number, y: number];

export interface ExploreScene extends Scene {
  menus: Record<string, { title: string; options: Options; chosen: string | null }>;
  editing: { places: XY[]; truePlaces: XY[]; names: string[] } | null;
  canUndo: boolean;
  ties?: number[];
}

// From widgets/quiz.py.

export interface Quiz {
  turn: number;
  question: string | null;
  fields: string[];
  verdicts: { correct: boolean; mistake: string | null; message: string }[];
  byRow: boolean;
  canDecline: boolean;
  feedback: string;
  mood: "right" | "wrong" | "";
}

export interface QuizScene extends Scene {
  quiz: Quiz;
}

// To and from widgets/base.py.

/** The arguments of a widget's `_act`. */
export interface Message {
  action: string;
  name?: string;
  step?: number;
  row?: number | null;
  place?: XY | null;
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

/** The part of anywidget's model that the widgets use. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  send(message: Message): void;
  on(event: string, listener: Listener): void;
  off(event: string, listener: Listener): void;
}
