import type { Experiments } from "./experiments.ts";
import type { Game } from "./game.ts";
import type { Recorder } from "./recorder.ts";

/** The little of a game that is always loaded. The rest comes in three parts, each on demand. */
export interface GameModule {
  id: string;
  title: string;
  /** Whether uncompressed bytes look like this game's replay, whole or not. */
  claims(bytes: Uint8Array): boolean;
  rules(): Promise<Game>;
  recorder(): Promise<Recorder>;
  experiments(): Promise<Experiments>;
}
