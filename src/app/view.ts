import { mapValues } from "es-toolkit";
import type { Camera } from "../board/types.ts";

export const PANELS = ["summary", "inspect", "turn", "log", "what-if"] as const;
const DIAGRAMS = ["time-space", "ledger", "series"] as const;

/** One parameter of the address. What is missing or nonsense reads as the default, which is not written. */
interface Parameter<T> {
  name: string;
  read(texts: (string | undefined)[]): T;
  write(value: T): string[];
}

const parameter = <T>(name: string, read: Parameter<T>["read"], write: Parameter<T>["write"]) =>
  ({ name, read, write }) as Parameter<T>;

const flag = (name: string) =>
  parameter(
    name,
    (texts) => texts.length > 0,
    (on) => (on ? ["1"] : []),
  );

const text = (name: string) =>
  parameter(
    name,
    ([first]) => first || null,
    (value) => (value ? [value] : []),
  );

const choice = <const T, const Usual>(name: string, values: readonly T[], usual: Usual) =>
  parameter<T | Usual>(
    name,
    ([first]) => values.find((value) => String(value) === first) ?? usual,
    (value) => (value === usual ? [] : [String(value)]),
  );

/** To add to the view, add a row here, its name to the engine's `VIEW_KEYS`, and an action to the controller. */
const PARAMETERS = {
  tick: parameter(
    "t",
    ([first]) => Math.max(0, Math.floor(Number(first)) || 0),
    (tick) => [String(tick)],
  ),
  selection: text("unit"),
  follow: flag("follow"),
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
  camera: parameter<Camera | null>(
    "cam",
    ([first = ""]) => {
      const [x, y, zoom] = first.split("_").map(Number);
      return [x, y, zoom].every(Number.isFinite) && zoom > 0 ? { x, y, zoom } : null;
    },
    (camera) => (camera ? [[camera.x, camera.y, camera.zoom].map((part) => +part.toFixed(3)).join("_")] : []),
  ),
  /** Show our own simulation past a failed check. */
  ours: flag("ours"),
  /** The what-if, as typed. */
  edits: parameter(
    "edit",
    (texts) => texts as string[],
    (edits) => edits,
  ),
  redecide: flag("redecide"),
  /** How two replays share the board, and which of them the panels describe. */
  layout: choice("layout", ["single", "split"], "ghosts"),
  focus: choice("focus", ["base"], "other"),
};

/** What the user is looking at: all that an address or a link restores. */
export type View = { [Key in keyof typeof PARAMETERS]: ReturnType<(typeof PARAMETERS)[Key]["read"]> };

export const readView = (params: URLSearchParams) =>
  mapValues(PARAMETERS, (row) => row.read(params.getAll(row.name))) as View;

export const writeView = (view: View): URLSearchParams =>
  new URLSearchParams(
    Object.entries<Parameter<unknown>>(PARAMETERS).flatMap(([key, row]) =>
      row.write(view[key as keyof View]).map((value) => [row.name, value]),
    ),
  );

export const INITIAL_VIEW = readView(new URLSearchParams());

/** Until the user chooses a panel, it is the summary, or the inspector once something is selected. */
export const shownPanel = ({ panel, selection }: View) => panel ?? (selection ? "inspect" : "summary");
