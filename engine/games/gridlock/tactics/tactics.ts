import { wordsOf, type Tactics } from "../../../core/tactics.ts";
import { LEVERS } from "../rules/plan.ts";
import { GridlockSimulation } from "../rules/simulation.ts";
import type { GridlockTypes } from "../types.ts";
import { changedLevers, leverText } from "../words.ts";
import {
  fullDispatch,
  meter,
  moderateWeight,
  nearestFirst,
  noDistricts,
  quickRelease,
  replanEarly,
  type DialTactic,
} from "./rules.ts";

const WASTING_NOTHING = [nearestFirst, quickRelease, noDistricts, fullDispatch];
const ALL = [...WASTING_NOTHING, moderateWeight, replanEarly, meter];

/** Few, since a run of a busy city costs twenty of Flatland's. */
const COMBINATIONS = [
  [...WASTING_NOTHING, moderateWeight, replanEarly],
  [...WASTING_NOTHING, moderateWeight],
  WASTING_NOTHING,
];

const named = (ids: string[]): DialTactic[] => ids.map((id) => ALL.find((tactic) => tactic.id === id)!);

export const gridlockTactics: Tactics<GridlockTypes> = {
  playbook: {
    tactics: ALL.map(wordsOf),
    opening: "Each turn, make your plan, then amend it by these rules.",
    glossary: {},
    leastGain: 1,
  },
  combinations: COMBINATIONS.map((tactics) => tactics.map(({ id }) => id)),

  amender({ state }) {
    const view = { city: { jam_index: state.jamIndex[0] } };
    return (decision, ids) => {
      let { plan } = decision;
      const used = [];
      for (const tactic of named(ids)) {
        const amended = { ...plan, ...tactic.amend(view, plan) };
        if (changedLevers(plan, amended).length > 0) used.push(tactic.id);
        plan = amended;
      }
      return { decision: { ...decision, plan }, used };
    };
  },

  // A plan names no van or lane, so it means as much in one city as in another.
  standIn: () => (_simulation, _seat, _turn, recorded) => recorded,

  settingsOf: ({ seats }, seat, { plan }) =>
    new Map(LEVERS.map((lever) => [`${seats[seat].alias}.${lever}`, leverText(plan, lever)])),

  rehearsal(episode) {
    const simulation = new GridlockSimulation(episode);
    return {
      simulation,
      isOver: () => simulation.ended,
      playTurn(turn, decisions) {
        simulation.playTurn(
          turn,
          decisions.map(({ plan }) => plan),
        );
      },
      result: (seat) => simulation.state.delivered[seat],
    };
  },
};
