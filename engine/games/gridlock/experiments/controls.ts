import { playedByControl, type Control } from "../../../core/experiments.ts";
import type { GridlockEpisode } from "../episode.ts";
import { isDistrictLever, LEVER_LABELS, leverText } from "../words.ts";
import { districtRef } from "../refs.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { DISTRICT_NAMES } from "../rules/city.ts";
import { LEVERS, PRIORITIES, type Lever } from "../rules/plan.ts";

const PRIORITY_LABELS = { fifo: "Oldest first", near: "Nearest first", far: "Farthest first" };

function inputFor(lever: Lever): Control["input"] {
  if (lever === "priority") {
    return { kind: "choice", options: PRIORITIES.map((value) => ({ value, label: PRIORITY_LABELS[value] })) };
  }
  if (!isDistrictLever(lever)) return { kind: "range", min: 0, max: 100 };
  const districts = DISTRICT_NAMES.map((name, id) => ({
    value: name,
    label: name,
    group: "District",
    place: districtRef(id),
  }));
  return { kind: "choice", options: [{ value: "none", label: "None" }, ...districts] };
}

export function controlsOf(episode: GridlockEpisode, turn: number, seat: number): Control[] {
  const plan = episode.plans[turn]?.[seat];
  if (!plan) return [];
  const { alias } = episode.seats[seat];
  return [
    ...LEVERS.map((lever) => ({
      subject: `${alias}.${lever}`,
      label: LEVER_LABELS[lever],
      ref: null,
      value: leverText(plan, lever),
      input: inputFor(lever),
    })),
    playedByControl(episode, turn, seat, BASELINE_NAMES),
  ];
}
