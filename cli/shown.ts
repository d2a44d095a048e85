/** What a command's options pick out of an episode: its what-if, a tick, a unit. */
import { uniqBy } from "es-toolkit";
import { refNamed } from "../engine/analysis/names.ts";
import type { Opened } from "../engine/open.ts";
import { whatIf } from "../engine/actions/play.ts";
import { badSetting } from "../engine/core/errors.ts";
import type { Replay } from "../engine/core/replay.ts";
import type { Ref } from "../engine/text/prose.ts";

export interface TickAndUnit {
  tick?: number;
  unit?: string;
}

/** The episode that a link shows: its recording, or the what-if that its edits make of it. */
export async function shownReplay({ replay, params }: Opened): Promise<Replay> {
  const edits = params.getAll("edit");
  return edits.length > 0 ? whatIf(replay, edits, { redecide: params.has("redecide") }) : replay;
}

export function checkTick(replay: Replay, tick: number): void {
  if (tick <= replay.ticks) return;
  throw badSetting(`There is no tick ${tick}. Give one from 0 to ${replay.ticks}.`);
}

/** Finds a unit or a place by its id or its name, in any case. */
export function findRef(replay: Replay, text: string): Ref {
  const found = refNamed(replay, text);
  if (found) return found;
  const known = replay.explainer.directory();
  const { simulation } = replay.cursor();
  const units = replay.rules.reasons(simulation).map(({ id }) => id);
  const places = known.filter(({ ref }) => !units.includes(ref));
  const examples = uniqBy(places, ({ ref }) => ref.split(":")[0]).map(({ label }) => JSON.stringify(label));
  throw badSetting(
    `This episode has no ${JSON.stringify(text)}. Its ${replay.rules.unitNoun}s are ${units[0]} to ${units.at(-1)}. Other names are like ${examples.join(", ")}.`,
  );
}

/** The view that the input came with, moved to the tick and the unit asked for. */
export async function viewOf(opened: Opened, { tick, unit }: TickAndUnit): Promise<URLSearchParams> {
  const shown = await shownReplay(opened);
  const params = new URLSearchParams(opened.params);
  if (tick !== undefined) {
    checkTick(shown.ticks > opened.replay.ticks ? shown : opened.replay, tick);
    params.set("t", String(tick));
  }
  if (unit !== undefined) params.set("unit", findRef(shown, unit));
  return params;
}
