import { seatRef } from "../../text/prose.ts";
import type { Control } from "../../whatif/hindsight.ts";
import { BASELINES } from "../baselines.ts";
import { DISTRICT_NAMES } from "../city.ts";
import type { GridlockEpisode } from "../episode.ts";
import { isDistrictLever, LEVER_LABELS, leverText } from "../explain/words.ts";
import { LEVERS, PRIORITIES, type Lever } from "../plan.ts";
import { districtRef } from "../refs.ts";
import { AS_RECORDED } from "./changes.ts";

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
  const baselines = [...BASELINES.keys()].map((name) => ({ value: name, label: `The ${name} baseline` }));
  return [
    ...LEVERS.map((lever) => ({
      subject: `${alias}.${lever}`,
      label: LEVER_LABELS[lever],
      ref: null,
      value: leverText(plan, lever),
      input: inputFor(lever),
    })),
    {
      subject: alias,
      label: "Played by",
      ref: seatRef(seat),
      value: AS_RECORDED,
      input: { kind: "choice", options: [{ value: AS_RECORDED, label: "Its recorded plans" }, ...baselines] },
    },
  ];
}
