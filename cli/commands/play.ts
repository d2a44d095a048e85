import { badSetting } from "../../engine/core/errors.ts";
import { playEpisode } from "../../engine/actions/play.ts";
import { writeReplay } from "../../engine/actions/write.ts";
import { runBatch, toArray } from "../batch/run.ts";
import { writingInto, type Save } from "../batch/saving.ts";
import { checkOutput, writeOutput } from "../io/output.ts";
import { hearingTrouble, withPolicies } from "../policy/trouble.ts";

interface Options {
  seed?: bigint;
  seeds?: bigint[];
  seats?: string[];
  set?: Record<string, string>;
  timeout: number;
  output: string;
  force?: boolean;
}

export async function run(
  typed: string,
  { seed, seeds, seats, set, timeout, output, force }: Options,
): Promise<void> {
  const game = typed.toLowerCase();
  // A baseline's name is a plain word, and any other policy may take its time.
  const slow = seats?.some((policy) => /\W/.test(policy));
  if (seed !== undefined) {
    if (slow) await checkOutput(output, { force });
    const replay = await withPolicies(timeout, (policies) =>
      playEpisode(game, { seed, seats, settings: set, ...policies }),
    );
    return writeOutput(output, await writeReplay(replay), { force });
  }
  if (!seeds) throw badSetting("Give --seed for one episode, or --seeds for many.");
  const playAll = (save: Save) =>
    toArray(
      runBatch({
        items: seeds,
        verb: "Played",
        slow,
        work: async (thread, seed) =>
          save(
            `seed-${seed}.replay`,
            await thread.run("play", [seed, { game, seats, settings: set, timeout }]),
          ),
      }),
    );
  await hearingTrouble(() => writingInto({ output, force }, playAll));
}
