import { playEpisode, writeReplay } from "../../engine/produce.ts";
import { writeOutput } from "../io/output.ts";

interface Options {
  seed: bigint;
  seats?: string[];
  set?: Record<string, string>;
  output: string;
  force?: boolean;
}

export async function run(game: string, { seed, seats, set, output, force }: Options): Promise<void> {
  const replay = await playEpisode(game.toLowerCase(), { seed, seats, settings: set });
  await writeOutput(output, await writeReplay(replay), { force });
}
