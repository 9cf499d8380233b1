// What the play page keeps, and what the service tells it. See web/pages/play_routes.py.

export type Cell = number[];
export type Area = { row: number; column: number; height: number; width: number };
export type Turn = { cells?: Cell[]; actions?: string[]; shade?: Cell[]; player?: number };
export type Game = { turns: Turn[]; start: Cell[]; sums: (number | null)[] };
export type Card = { name: string; shape: string; use: string; seat?: number };

/** One way for a patch to lie: where it fits, and the index of the way after each button. */
export type Orientation = { shape: string; fits: string[]; turned: number; mirrored: number };

/** What is chosen but not confirmed: a place among the cards, a piece of it, cells to shade. */
export type Hand = { card?: number; piece?: string; cuts?: number; shade?: Cell[] };

/** The patch being tried: its `shape`, its top left `at`, and the point `aim` it turns about. */
export type Pose = { shape?: string; at: Cell | null; aim: Cell | null; flipped?: string };

/** All that is kept of a game. `seen` counts the scores already looked at. */
export type State = {
  /** With the assignment it decides the deal. */
  player: string;
  /** On a teacher's link. It never goes to the service. */
  name?: string;
  game: Game;
  hand: Hand;
  pose: Pose;
  seen: number;
  touched: number;
  receipt?: unknown;
};

export type Sum = {
  item: string;
  claimed: number | null;
  right: number;
  area?: Area | null;
  explanation?: string;
};

/** `cards` to `uses_left` come only while a patch is to be placed, and `item` only with a sum. */
export type View = {
  legal: boolean;
  violations: { message: string }[];
  rules: { mode: string; scoring: string; actions: string[]; cut: string };
  own_sums: boolean;
  turns_per_round: number;
  round_count: number;
  /** The hand-in code of the game so far, on a page that can hand it in. */
  code: string;
  grid: string[];
  sewn: { start: string | null; turns: string[] };
  sums: Sum[];
  stage: "start" | "turn" | "sum" | "end";
  may: Record<string, boolean | undefined>;
  item: string;
  cards: Card[];
  pawn?: { roll: number | null; path: (number | null)[] };
  card: number;
  actions: string[];
  orientations: Orientation[];
  room: string;
  uses_left: Record<string, number>;
};

/** Words in place of the usual prompt. A hint may light up an `area`, or advise a pass. */
export type Message = { text: string; tone?: string; area?: Area | null; passes?: boolean };

/** Where games are kept: in this browser, or by the site that frames the page. */
export type Store = {
  /** The latest first. */
  games: () => State[];
  /** The kept game that `state` would replace. */
  find: (state: State) => State | undefined;
  /** True if the game would outlive its tab. */
  save: (state: State, view: View) => boolean;
};
