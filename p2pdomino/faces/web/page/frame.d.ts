// What the server sends, as frames/ makes it. A message holds only the parts that changed.

export type Request = { type: string } & Record<string, unknown>;
export type Halves = [number, number];

export interface Act {
  label: string;
  send?: Request;
  /** At the door: sit down under this name. */
  name?: string;
  note?: string;
  icon?: string;
  value?: string;
}

export interface Choice extends Act {
  kind: "choice";
  value: string;
  options: [string, string][];
  numeric: boolean;
}
export interface Person {
  name: string;
  about: string;
  colour: number;
  acts: Act[];
  level: Choice | null;
}
export interface Side {
  name: string;
  called: string;
  colour: number;
  won: boolean;
  hands: Halves[][];
  label: string;
  score: string;
  total: number;
}

export type Block =
  | Choice
  | { kind: "text"; text: string; tone: string }
  | ({ kind: "field"; secret: boolean; longest: number } & Act)
  | { kind: "heading" | "banner"; text: string; won: boolean }
  | { kind: "progress"; text: string; share: number | null }
  | { kind: "chart"; label: string; bars: { share: number | null; letter: string; tone: string }[] }
  | { kind: "lot"; drawn: { name: string; halves: Halves }[] }
  | { kind: "acts"; acts: Act[] }
  | { kind: "grid"; head: string[]; rows: string[][]; summed: boolean }
  | { kind: "code"; url: string; rows: string[] }
  | { kind: "talk"; lines: [string, string][] }
  | { kind: "people"; people: Person[] }
  | { kind: "sides"; sides: Side[]; head: string[] };

export interface Seat {
  seat: number;
  name: string;
  called: string;
  you: boolean;
  colour: number;
  tag: string;
  tiles: number;
  points: number;
  label: string;
  turn: boolean;
  away: boolean;
  note: string;
  earned: string;
}

export interface Laid {
  id: string;
  halves: Halves;
  x: number;
  y: number;
  turn: number;
  newest: boolean;
  by: number | null;
}
export interface Mark {
  kind: string;
  end: string;
  x: number;
  y: number;
  open: boolean;
  text: string;
  label: string;
  colour: number | null;
}
export interface Board {
  box: [number, number, number, number];
  tiles: Laid[];
  marks: Mark[];
  links: [number, number][][];
  label: string;
}
export interface Held {
  id: string;
  halves: Halves;
  label: string;
  state: string;
  ends: string[];
}

export interface Prompt {
  status: string;
  clock: string;
  sentence: string;
  tone: string;
  label: string;
  enabled: boolean;
  tile: Halves | null;
  end: string | null;
  /** For the main button. Without it, that submits the screen's one field. */
  send: Request | null;
  acts: Act[];
}

export interface Door {
  password: boolean;
  asks: "name" | "password";
  wait: boolean;
  busy: boolean;
  remark: string;
  label: string;
  blocks: Block[];
}
export interface News {
  kind: string;
  text: string;
  name: string;
}

export interface Frame {
  role: "guest" | "shared" | "own";
  page: string;
  words: Record<string, string>;
  token: string;
  turn: number | null;
  replay: boolean;
  stopped: boolean;
  door: Door | null;
  head: { title: string; facts: string; fact: string; tinted: boolean };
  seats: Seat[];
  board: Board | null;
  hand: Held[] | null;
  prompt: Prompt;
  notes: Block[];
  requests: Block[];
  teacher: Block[];
  card: Block[];
  aside: Block[];
  sheet: { title: string; blocks: Block[]; deep: boolean } | null;
  news: News[];
}
