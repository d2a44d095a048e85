import { playEpisode, writeReplay } from "../../engine/produce.ts";
import { writeOutput } from "../io/output.ts";
import { withPolicies } from "../policy/trouble.ts";

interface Options {
  seed: bigint;
  seats?: string[];
  set?: Record<string, string>;
  timeout: number;
  output: string;
  force?: boolean;
}

export async function run(
  game: string,
  { seed, seats, set, timeout, output, force }: Options,
): Promise<void> {
  const replay = await withPolicies(timeout, (policies) =>
    playEpisode(game.toLowerCase(), { seed, seats, settings: set, ...policies }),
  );
  await writeOutput(output, await writeReplay(replay), { force });
}
