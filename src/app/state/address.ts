import type { Camera } from "../../board/types.ts";
import type { Source } from "./run.ts";
import { DIAGRAMS, INITIAL_VIEW, LAYOUTS, PANELS, type View } from "./view.ts";

/** A view as URL parameters. Whatever is at its default is left out, and nonsense reads as the default. */
export function writeView(view: View): URLSearchParams {
  const { camera } = view;
  const unlessUsual = (key: "layout" | "focus") => (view[key] === INITIAL_VIEW[key] ? null : view[key]);
  const entries: [string, string | null | undefined][] = [
    ["t", String(view.tick)],
    ["unit", view.selection],
    ["follow", flag(view.follow)],
    ["panel", view.panel],
    ["drawer", view.drawer],
    ["corridor", view.corridor],
    ["layers", view.layers?.join("_")],
    ["cam", camera && [camera.x, camera.y, camera.zoom].map((value) => +value.toFixed(3)).join("_")],
    ["ours", flag(view.ours)],
    ...view.edits.map((edit): [string, string] => ["edit", edit]),
    ["redecide", flag(view.redecide)],
    ["layout", unlessUsual("layout")],
    ["focus", unlessUsual("focus")],
  ];
  return new URLSearchParams(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
}

export function readView(params: URLSearchParams): View {
  const oneOf = <T extends string>(key: string, values: readonly T[]) =>
    values.find((value) => value === params.get(key)) ?? null;
  return {
    tick: Math.max(0, Math.floor(Number(params.get("t"))) || 0),
    selection: params.get("unit") || null,
    follow: params.has("follow"),
    panel: oneOf("panel", PANELS),
    drawer: oneOf("drawer", DIAGRAMS),
    corridor: params.get("corridor"),
    layers: params.get("layers")?.split("_").filter(Boolean) ?? null,
    camera: readCamera(params.get("cam")),
    ours: params.has("ours"),
    edits: params.getAll("edit"),
    redecide: params.has("redecide"),
    layout: oneOf("layout", LAYOUTS) ?? INITIAL_VIEW.layout,
    focus: oneOf("focus", ["base", "other"] as const) ?? INITIAL_VIEW.focus,
  };
}

/** The parameters that name a replay. `episode` is last: if a link is cut, its checksum says so. */
const KEYS_BY_ROLE = {
  base: { replay: "replay", file: "file", episode: "episode" },
  versus: { replay: "versus", file: "versus-file", episode: "versus-episode" },
};
const SOURCE_FIELDS = ["replay", "file", "episode"] as const;
type Role = keyof typeof KEYS_BY_ROLE;

export function appendSource(params: URLSearchParams, role: Role, source: Source | null): void {
  for (const field of SOURCE_FIELDS) {
    if (source?.[field]) params.append(KEYS_BY_ROLE[role][field], source[field]);
  }
}

export function readSource(params: URLSearchParams, role: Role): Source | null {
  const source: Source = {};
  for (const field of SOURCE_FIELDS) {
    const value = params.get(KEYS_BY_ROLE[role][field]);
    if (value) source[field] = value;
  }
  return Object.keys(source).length > 0 ? source : null;
}

const flag = (on: boolean) => (on ? "1" : null);

function readCamera(text: string | null): Camera | null {
  const [x, y, zoom] = (text ?? "").split("_").map(Number);
  return [x, y, zoom].every(Number.isFinite) && zoom > 0 ? { x, y, zoom } : null;
}
