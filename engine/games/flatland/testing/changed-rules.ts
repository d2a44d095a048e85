// Replays of games whose breakdowns last one tick longer than ours, in the two ways that could come about.
import { vi } from "vitest";
import { playEpisode } from "../../../actions/play.ts";
import { writeReplay } from "../../../actions/write.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { Status, Trains } from "../rules/state.ts";
import { membersOf, only } from "../rules/trains.ts";

const SETTINGS = { maxTicks: "160" };

/** Each breakdown is drawn a tick longer. */
export async function withLongerDraws(seed) {
  const { episode } = await playEpisode("flatland", {
    seed,
    settings: { ...SETTINGS, minDuration: "9", maxDuration: "25" },
  });
  return writeReplay({
    episode: { ...episode, config: { ...episode.config, minDuration: 8, maxDuration: 24 } },
  });
}

/** A repaired train sits out the tick of its repair. */
export async function withLaterRestarts(seed) {
  const { advance } = FlatlandSimulation.prototype;
  const changed = vi.spyOn(FlatlandSimulation.prototype, "advance").mockImplementation(function (
    ...commands
  ) {
    const { sets, malfunctionLeft, status } = this.state;
    const due = membersOf(sets[Trains.broken]).filter((train) => malfunctionLeft[train] === 1);
    for (const train of due) malfunctionLeft[train]++;
    advance.apply(this, commands);
    for (const train of due) {
      [malfunctionLeft[train], status[train]] = [0, Status.running];
      sets[Trains.broken] &= ~only(train);
    }
  });
  const replay = await playEpisode("flatland", { seed, settings: SETTINGS }).finally(() =>
    changed.mockRestore(),
  );
  return writeReplay(replay);
}
