/** What an edit means in Gridlock: `4-:Carbon.dispatch=84`, or `4-:Carbon=beeline`. */
import { InputError } from "../../../core/errors.ts";
import { seatLink } from "../../../text/phrases.ts";
import { prose, seatRef, type Prose } from "../../../text/prose.ts";
import { AS_RECORDED, formatEdit, type Edit } from "../../../core/edit.ts";
import { asItWas } from "../../../core/experiments.ts";
import type { GridlockEpisode } from "../episode.ts";
import { isDistrictLever, LEVER_LABELS, leverText, leverValue, turnLink } from "../words.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { DISTRICT_NAMES, NONE } from "../rules/city.ts";
import { DEFAULT_PLAN, LEVERS, PRIORITIES, type Lever, type Plan } from "../rules/plan.ts";

/** An edit that has been understood. `edit` is its standard spelling. */
export type PlanEdit = { edit: Edit; seat: number } & (
  | { lever: Lever; setting: Partial<Plan> }
  | { lever: null; /** Null for the seat's recorded decisions. */ baseline: string | null }
);

const refusal = (edit: Edit, advice: string): InputError =>
  new InputError("bad-edit", `The edit ${formatEdit(edit)} cannot be made. ${advice}`);

function settingOf(edit: Edit, lever: Lever): Partial<Plan> {
  const value = edit.value.toLowerCase();
  if (lever === "priority") {
    const priority = PRIORITIES.find((name) => name === value);
    if (priority) return { priority };
    throw refusal(edit, `Set priority to one of ${PRIORITIES.join(", ")}.`);
  }
  if (isDistrictLever(lever)) {
    const pair = /^([0-2]),([0-2])$/.exec(value);
    const district = pair
      ? Number(pair[1]) + 3 * Number(pair[2])
      : DISTRICT_NAMES.indexOf(value.toUpperCase());
    if (district !== NONE || value === "none" || value === "null") return { [lever]: district };
    throw refusal(edit, `Set ${lever} to none, or to one of ${DISTRICT_NAMES.join(", ")}.`);
  }
  if (/^\d+$/.test(value) && Number(value) <= 100) return { [lever]: Number(value) };
  throw refusal(edit, `Set ${lever} to a whole number from 0 to 100.`);
}

export function changeOf(episode: GridlockEpisode, edit: Edit): PlanEdit {
  const turns = episode.plans.length;
  if (!episode.plans[edit.turn]) {
    throw refusal(edit, turns > 0 ? `Use a turn from 0 to ${turns - 1}.` : "This episode has no turns.");
  }
  const [name, ...field] = edit.subject.toLowerCase().split(".");
  const aliases = episode.seats.map(({ alias }) => alias);
  const seat = aliases.findIndex((alias) => alias.toLowerCase() === name);
  if (seat < 0) throw refusal(edit, `Name one of this episode's fleets: ${aliases.join(", ")}.`);

  if (field.length === 0) {
    const value = edit.value.toLowerCase();
    const baseline = BASELINE_NAMES.find((name) => name === value) ?? null;
    if (baseline || value === AS_RECORDED)
      return { edit: { ...edit, subject: aliases[seat], value }, seat, lever: null, baseline };
    throw refusal(
      edit,
      `Hand the seat to ${BASELINE_NAMES.join(" or ")}, or change one field, as in ${aliases[seat]}.dispatch=80.`,
    );
  }
  const lever = LEVERS.find((known) => known === field.join("."));
  if (!lever) throw refusal(edit, `Name one of a plan's fields: ${LEVERS.join(", ")}.`);
  const setting = settingOf(edit, lever);
  const value = leverText({ ...DEFAULT_PLAN, ...setting }, lever);
  return { edit: { ...edit, subject: `${aliases[seat]}.${lever}`, value }, seat, lever, setting };
}

/** One district cannot be both corridor and avoided, so the newer choice clears the older. */
export function withSetting(plan: Plan, setting: Partial<Plan>): Plan {
  const changed = { ...plan, ...setting };
  if (changed.corridor === changed.avoid) changed["corridor" in setting ? "avoid" : "corridor"] = NONE;
  return changed;
}

/** "From turn 4", "In turn 4". */
export const whenText = ({ turnTicks }: GridlockEpisode, { turn, lasting }: Edit, seat: number): Prose =>
  prose`${lasting ? "From" : "In"} ${turnLink(turnTicks, turn, seatRef(seat))}`;

export function describeChange(episode: GridlockEpisode, change: PlanEdit): Prose {
  const { edit, seat } = change;
  const lead = prose`${whenText(episode, edit, seat)}, ${seatLink(episode, seat)}`;
  if (change.lever === null)
    return prose`${lead} plays ${change.baseline ? `the ${edit.value} baseline` : asItWas(episode)}`;
  const value = leverValue({ ...DEFAULT_PLAN, ...change.setting }, change.lever);
  return prose`${lead} sets ${LEVER_LABELS[change.lever].toLowerCase()} to ${value}`;
}
