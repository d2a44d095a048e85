import { SEATS } from "../core/episode.ts";
import {
  choice,
  flag,
  list,
  parameter,
  readParameters,
  text,
  writeParameters,
  type ValuesOf,
} from "./parameters.ts";

export const PANELS = ["summary", "inspect", "turn", "log", "what-if"] as const;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const SEAT_NUMBERS: readonly number[] = SEATS;
const DIAGRAMS = ["time-space", "ledger", "series"] as const;

/** The page's state, its address, links and exported pages all follow this table. */
const PARAMETERS = {
  tick: parameter(
    "t",
    ([first]) => Math.max(0, Math.floor(Number(first)) || 0),
    (tick) => [String(tick)],
  ),
  selection: text("unit"),
  /** The queue whose fillings are being stepped through: its head, and the tick at which it stood so. */
  queue: parameter<{ tick: number; ref: string } | null>(
    "queue",
    ([first = ""]) => {
      const [, tick, ref] = /^(\d+)_(.+)$/.exec(first) ?? [];
      return ref ? { tick: Number(tick), ref } : null;
    },
    (queue) => (queue ? [`${queue.tick}_${queue.ref}`] : []),
  ),
  follow: flag("follow"),
  /** The user's own seat, by alias, player or number. */
  seat: text("seat"),
  /** The folded parts of the panels that are open. */
  unfolded: parameter(
    "open",
    ([first]) => first?.split("_").filter(Boolean) ?? [],
    (parts) => (parts.length > 0 ? [parts.join("_")] : []),
  ),
  diagramFills: flag("fill"),
  drawingsHidden: flag("no-drawings"),
  feedHidden: flag("no-feed"),
  /** Null leaves it to the page: on a small screen none, and otherwise see `shownPanel`. */
  panel: choice("panel", PANELS, null),
  drawer: choice("drawer", DIAGRAMS, null),
  /** Null lets the time–space diagram go with the selection. */
  corridor: text("corridor"),
  /** Null is the game's usual set. */
  layers: parameter(
    "layers",
    ([first]) => first?.split("_").filter(Boolean) ?? null,
    (layers) => (layers ? [layers.join("_")] : []),
  ),
  camera: parameter<{ x: number; y: number; zoom: number } | null>(
    "cam",
    ([first = ""]) => {
      const [x, y, zoom] = first.split("_").map(Number);
      return [x, y, zoom].every(Number.isFinite) && zoom > 0 ? { x, y, zoom } : null;
    },
    (camera) => (camera ? [[camera.x, camera.y, camera.zoom].map((part) => +part.toFixed(3)).join("_")] : []),
  ),
  /** Show our own simulation past a failed check. */
  ours: flag("ours"),
  /** The corridor that the diagram went with. It lasts until the next selection. */
  along: text("along"),
  /** The ticks that the diagrams are zoomed to. */
  range: parameter<[number, number] | null>(
    "range",
    ([first = ""]) => {
      const [from, to] = first.split("_").map(Number);
      return from >= 0 && to > from && Number.isFinite(to) ? [from, to] : null;
    },
    (range) => (range ? [range.map((tick) => +tick.toFixed(1)).join("_")] : []),
  ),
  series: text("series"),
  ledgerBySeat: flag("by-seat"),
  incidentKind: text("incidents"),
  /** The seat that the Turn panel and the editor are about. Null goes with the selection. */
  turnSeat: choice("turn-seat", SEAT_NUMBERS, null),
  seatViewFolded: flag("folded"),
  logText: text("log-text"),
  logKind: text("log-kind"),
  logSeat: choice("log-seat", SEAT_NUMBERS, null),
  logOnlySelection: flag("log-unit"),
  speed: choice<number, number>("speed", SPEEDS, 1),
  loop: flag("loop"),
  skipLulls: flag("skip"),
  /** Null is the game's first kind. */
  breakKind: text("break"),
  breakOnlySelection: flag("break-unit"),
  breakArmed: flag("armed"),
  /** The part of the what-if panel. Null is the one that suits what is being compared. */
  tool: choice("tool", ["edit", "fix", "compare"], null),
  /** Whether the next change lasts beyond its turn. */
  lasting: flag("lasting"),
  fixSeat: choice("fix-seat", SEAT_NUMBERS, null),
  fixChanges: choice<number | "best", number>("fix-changes", [2, 3, 4, "best"], 1),
  /** The what-if, as typed. */
  edits: list("edit"),
  redecide: flag("redecide"),
  /** How two replays share the board, and which of them the panels describe. */
  layout: choice("layout", ["single", "split"], "ghosts"),
  focus: choice("focus", ["base"], "other"),
};

/** What the user is looking at: all that an address or a link restores. */
export type View = ValuesOf<typeof PARAMETERS>;

export const VIEW_FIELDS = Object.keys(PARAMETERS) as (keyof View)[];
export const VIEW_KEYS = Object.values(PARAMETERS).map(({ name }) => name);

export const readView = (params: URLSearchParams): View => readParameters(PARAMETERS, params);
export const writeView = (view: View): URLSearchParams => writeParameters(PARAMETERS, view);

export const INITIAL_VIEW = readView(new URLSearchParams());

/** Until the user chooses a panel, it is the summary, or the inspector once something is selected. */
export const shownPanel = ({ panel, selection }: View) => panel ?? (selection ? "inspect" : "summary");
