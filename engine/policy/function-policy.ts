import type { Protocol } from "../core/protocol.ts";
import { answering } from "./answering.ts";
import type { AnyDecide, Request, UserPolicy } from "./contract.ts";
import { threw, timedOut } from "./failures.ts";

/** The time for which functions have held the thread. One seat is not charged for another's. */
let heldMs = 0;
const sharedClock = () => performance.now() - heldMs;

/** A function in the caller's own thread, where nothing can interrupt it. If it returns late, it has still timed out. */
export function functionPolicy(decide: AnyDecide, protocol: Protocol): UserPolicy {
  const answer = answering(decide, ({ map }) => protocol.map!.from(map!));
  return {
    isFunction: true,
    async ask({ briefing, map, ...request }, { seconds }) {
      // A copy through JSON is what a process would get, and shares nothing with the simulation.
      const copy = { ...(JSON.parse(JSON.stringify(request)) as Request), briefing, map };
      const askedAt = sharedClock();
      const answered = answer(copy);
      const ownMs = sharedClock() - askedAt;
      heldMs += ownMs;
      const spentMs = () => sharedClock() - askedAt + ownMs;

      let timer: ReturnType<typeof setTimeout> | undefined;
      const deadline = new Promise<null>((resolve) => {
        const check = () => {
          const leftMs = 1000 * seconds - spentMs();
          if (leftMs > 0) timer = setTimeout(check, Math.min(leftMs, 60_000));
          else resolve(null);
        };
        check();
      });
      const reply = await Promise.race([answered, deadline]);
      clearTimeout(timer);
      const ms = spentMs();
      if (reply === null || ms > 1000 * seconds) return { reply: timedOut(seconds), ms };
      return { reply: typeof reply === "string" ? reply : threw(reply), ms };
    },
  };
}
