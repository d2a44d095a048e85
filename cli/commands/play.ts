import { badSetting } from "../../engine/core/errors.ts";
import { lineUpOfPlay } from "../../engine/actions/line-up.ts";
import { playEpisode } from "../../engine/actions/play.ts";
import { writeReplay } from "../../engine/actions/write.ts";
import { runBatch, toArray } from "../batch/run.ts";
import { writingInto, type Save } from "../batch/saving.ts";
import { checkOutput, writeOutput } from "../io/output.ts";
import { isAmong } from "../io/protection.ts";
import { namingHost, policyFiles } from "../policy/preview.ts";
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

const fileOf = (seed: bigint) => `seed-${seed}.replay`;

export async function run(
  typed: string,
  { seed, seeds, seats, set, timeout, output, force }: Options,
): Promise<void> {
  const game = typed.toLowerCase();
  const all = seed === undefined ? seeds : [seed];
  if (!all) throw badSetting("Give --seed for one episode, or --seeds for many.");
  const content = await lineUpOfPlay(game, all, { seats, settings: set, timeout, host: namingHost });
  const destination = { path: output, force, isInput: isAmong(policyFiles(seats ?? [])) };
  if (seed !== undefined) {
    await checkOutput({ ...destination, content });
    const replay = await withPolicies(timeout, (policies) =>
      playEpisode(game, { seed, seats, settings: set, ...policies }),
    );
    return writeOutput({ ...destination, content }, await writeReplay(replay));
  }
  const playAll = (save: Save) =>
    toArray(
      runBatch({
        items: all,
        verb: "Played",
        // A baseline's name is a plain word, and any other policy may take its time.
        slow: seats?.some((policy) => /\W/.test(policy)),
        work: async (thread, seed) =>
          save(fileOf(seed), await thread.run("play", [seed, { game, seats, settings: set, timeout }])),
      }),
    );
  const files = new Map(all.map((seed) => [fileOf(seed), content]));
  await hearingTrouble(() => writingInto(destination, files, playAll));
}
