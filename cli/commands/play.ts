import { gameNamed } from "../../engine/games/index.ts";
import { writeOutput } from "../io/output.ts";

interface Options {
  seed: bigint;
  seats?: string[];
  set?: Record<string, string>;
  output: string;
}

export async function run(game: string, { seed, seats, set, output }: Options): Promise<void> {
  const recorder = await gameNamed(game.toLowerCase()).recorder();
  await writeOutput(output, recorder.write(recorder.play({ seed, seats, settings: set })));
}
