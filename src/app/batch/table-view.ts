import {
  choice,
  list,
  parameter,
  readParameters,
  text,
  writeParameters,
  type ValuesOf,
} from "../../../engine/input/parameters.ts";

/** A row is `counted` if it counts in totals. */
export const STATUSES = ["counted", "verified", "unchecked", "diverged", "unreadable"] as const;

/** Null is worst first. */
export type Sort = { column: string; direction: 1 | -1 } | null;

const PARAMETERS = {
  tab: choice("tab", ["players", "hot-spots", "compare", "habits"], "episodes"),
  text: text("text"),
  /** Null is everyone. Undefined is too, but has not been chosen, so a remembered player may take its place. */
  player: parameter<string | null | undefined>(
    "player",
    ([first]) => (first === "" ? null : first),
    (player) => (player === undefined ? [] : [player ?? ""]),
  ),
  /** A game and variant, as `variantOf` names it. */
  variant: text("variant"),
  status: choice("status", STATUSES, null),
  sort: parameter<Sort>(
    "sort",
    ([first]) => (first ? { column: first.replace(/^-/, ""), direction: first[0] === "-" ? -1 : 1 } : null),
    (sort) => (sort ? [(sort.direction < 0 ? "-" : "") + sort.column] : []),
  ),
  /** The first row in sight. */
  top: parameter(
    "top",
    ([first]) => Math.max(0, Math.floor(Number(first)) || 0),
    (top) => (top > 0 ? [String(top)] : []),
  ),
  /** Up to two files, to be compared. */
  ticked: list("ticked"),
  map: text("map"),
  spot: text("spot"),
  /** What is compared. Null is folders, if there are two. */
  by: choice("by", ["folders", "players"], null),
  oldFolder: text("old"),
  newFolder: text("new"),
  /** Whose seats the old folder is measured in, where `player` does not tell. */
  oldVersion: text("old-version"),
  oldPlayer: text("against"),
  /** Null is the table's `player`, or else a guess. */
  newPlayer: text("new-player"),
  /** The habit that is unfolded. Null is the dearest. */
  habit: text("habit"),
};

/** What the user is looking at in a batch: all that its address restores. */
export type TableView = ValuesOf<typeof PARAMETERS>;

export const readTableView = (params: URLSearchParams): TableView => readParameters(PARAMETERS, params);
export const writeTableView = (view: TableView): URLSearchParams => writeParameters(PARAMETERS, view);
