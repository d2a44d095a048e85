/** Calls a policy that is a function. Each fresh thread for a module loads this, so it imports nothing. */
import type { AnyDecide, DecisionContext, Request } from "./contract.ts";
import type { Thrown } from "./failures.ts";

const FRAME = /^\s+at /;
const NOT_THE_USERS = /[( ]node:|node_modules|<anonymous>\)$/;

/** Gives one seat's replies as text. The request becomes the function's own, and only an episode's first needs its briefing and map. */
export function answering(decide: AnyDecide, mapFrom: (request: Request) => unknown) {
  let kept: ({ episode: string; briefing: string } & Pick<DecisionContext, "memory" | "map">) | undefined;
  return async function callPolicy(request: Request): Promise<string | Thrown> {
    const { episode, attempt, failure, view } = request;
    if (kept?.episode !== episode)
      kept = {
        episode,
        briefing: JSON.stringify(request.briefing),
        map: request.map && mapFrom(request),
        memory: {},
      };
    const { map, memory, briefing: text } = kept;
    let briefing: unknown;
    const context: DecisionContext = {
      // A call that wants it gets a copy of its own.
      get briefing(): unknown {
        return (briefing ??= JSON.parse(text) as unknown);
      },
      map,
      attempt,
      failure,
      memory,
    };
    try {
      const reply = await decide(view, context);
      return typeof reply === "string" ? reply : (JSON.stringify(reply) ?? "");
    } catch (thrown) {
      return describeThrown(thrown, callPolicy.name);
    }
  };
}

/** Keeps the frames above `caller`, less those of Node and of packages. */
export function describeThrown(thrown: unknown, caller?: string): Thrown {
  if (!(thrown instanceof Error)) return { error: textOf(thrown), stack: "" };
  const frames = (thrown.stack ?? "").split("\n").filter((line) => FRAME.test(line));
  const end = frames.findIndex((frame) => frame.includes(` ${caller} (`));
  const own = frames.slice(0, end < 0 ? undefined : end).filter((frame) => !NOT_THE_USERS.test(frame));
  const cause = thrown.cause instanceof Error ? ` (${String(thrown.cause)})` : "";
  return { error: String(thrown) + cause, stack: own.map((frame) => frame.trim()).join("\n") };
}

function textOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return "a value that is not an error";
  }
}
