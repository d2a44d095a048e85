// What a selected place or seat is said to hold.
import { cellOf } from "../../rules/grid.ts";
import { trainIndex } from "../../rules/trains.ts";
import { auditor } from "./claims.ts";
import { happened, says } from "./facts.ts";

const occupantsOf = ({ ticks, tick, covers, place }) =>
  ticks[tick].trains.filter(({ cell }) => covers(place, cell));
const areTheOccupants = ({ trains, shortened }, facts) =>
  shortened ||
  `${trains.toSorted()}` ===
    `${occupantsOf(facts)
      .map(({ train }) => train)
      .sort()}`;

export const places = auditor({
  "Clear|Occupied by T": areTheOccupants,
  "Held by T towards P( and by T towards P)?": (claim, facts) =>
    areTheOccupants(claim, facts) &&
    claim.sentence.split("and by").every((part, index) =>
      [...part.matchAll(/<(T\d+)>/g)].every(([, id]) => {
        let { position } = facts.at(facts.tick, trainIndex(id));
        while (facts.network.flowAt[position] >= 0) [position] = facts.network.moves[position];
        return facts.covers(claim.places[index], cellOf(position));
      }),
    ),
  "T, for N tick: T (was coming the other way|was in the cell it wants)": happened(
    ({ stalled, blocker, reason, wanted }, claim, { covers, place }) =>
      stalled === claim.numbers[0] &&
      blocker === claim.trains[1] &&
      says(claim, "coming") === (reason === "interlock") &&
      covers(place, cellOf(wanted)),
  ),
  "N of N arrived, N on time": (
    { numbers: [arrived, , onTime] },
    { arrivals, lateness, setup, tick, place },
  ) => {
    const home = [...setup.keys()].filter(
      (train) => `seat:${setup[train].seat}` === place && arrivals[train] >= 0 && arrivals[train] <= tick,
    );
    return arrived === home.length && onTime === home.filter((train) => lateness(train) === 0).length;
  },
});

export function auditPlaces(facts, audit) {
  const { replay } = facts;
  const { explainer } = replay;
  const cursor = replay.cursor();
  for (let tick = 7; tick <= facts.last; tick += 41) {
    const world = cursor.seek(tick);
    for (const { ref } of explainer.directory().filter(({ kind }) => kind !== "Train")) {
      facts.place = ref;
      const { status: doing, sections } = explainer.inspect(world, ref);
      for (const text of [doing, ...(sections.find(({ title }) => title === "Refusing")?.lines ?? [])])
        audit(places, text, tick);
    }
  }
}
