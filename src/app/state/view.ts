import type { Ref } from "../../../engine/text/prose.ts";
import type { Camera } from "../../board/types.ts";

export const PANELS = ["summary", "inspect", "turn", "log", "what-if"] as const;
export const DIAGRAMS = ["time-space", "ledger", "series"] as const;
export const LAYOUTS = ["single", "split", "ghosts"] as const;

/** What the user is looking at: all that an address or a link restores. */
export interface View {
  tick: number;
  selection: Ref | null;
  follow: boolean;
  /** Null leaves it to the page: on a small screen none, and otherwise see `shownPanel`. */
  panel: (typeof PANELS)[number] | null;
  drawer: (typeof DIAGRAMS)[number] | null;
  /** Null lets the time–space diagram go with the selection. */
  corridor: string | null;
  /** Null is the game's usual set. */
  layers: string[] | null;
  camera: Camera | null;
  /** Show our own simulation past a failed check. */
  ours: boolean;
  /** The what-if, as typed. */
  edits: string[];
  redecide: boolean;
  /** How two timelines share the board, and which of them the panels describe. */
  layout: (typeof LAYOUTS)[number];
  focus: "base" | "other";
}

export const INITIAL_VIEW: View = {
  tick: 0,
  selection: null,
  follow: false,
  panel: null,
  drawer: null,
  corridor: null,
  layers: null,
  camera: null,
  ours: false,
  edits: [],
  redecide: false,
  layout: "ghosts",
  focus: "other",
};

/** Until the user chooses a panel, it is the summary, or the inspector once something is selected. */
export const shownPanel = ({ panel, selection }: View) => panel ?? (selection ? "inspect" : "summary");
