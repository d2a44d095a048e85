import type { GameModule } from "../core/game.ts";
import {
  threw,
  timedOut,
  type AnyDecide,
  type DecisionContext,
  type Request,
  type UserPolicy,
} from "./contract.ts";

/** Calls a policy function for one seat, and gives its reply as text. The request becomes the function's own. */
export function answering(decide: AnyDecide, gameNamed: (id: string) => GameModule) {
  let kept: ({ episode: string } & Pick<DecisionContext, "memory" | "map">) | undefined;
  return async ({ game, episode, attempt, briefing, view }: Request): Promise<string> => {
    if (kept?.episode !== episode) {
      const map = briefing && (await gameNamed(game).protocol()).mapOf?.(briefing);
      kept = { episode, memory: {}, map };
    }
    const context: DecisionContext = { briefing, map: kept.map, attempt, memory: kept.memory };
    const reply = await decide(view, context);
    return typeof reply === "string" ? reply : (JSON.stringify(reply) ?? "");
  };
}

/** A function in the caller's own thread, where nothing can interrupt a loop that never ends. */
export function functionPolicy(decide: AnyDecide, game: GameModule, timeoutSeconds: number): UserPolicy {
  const answer = answering(decide, () => game);
  return {
    ask: (request) =>
      new Promise((resolve) => {
        const timer = setTimeout(() => resolve(timedOut(timeoutSeconds)), 1000 * timeoutSeconds);
        // A copy through JSON is what a process would get, and shares nothing with the simulation.
        void answer(JSON.parse(JSON.stringify(request)) as Request)
          .then(resolve, (error) => resolve({ ...threw, evidence: String(error) }))
          .finally(() => clearTimeout(timer));
      }),
  };
}
