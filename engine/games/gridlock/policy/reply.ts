/** How the game turns a reply's text into a plan. */
import { bracedSpans, parseObject, widestSpan } from "../../../policy/lenient-json.ts";
import { cut, onOneLine, trimmed, type JsonObject } from "../../../policy/text.ts";
import { prose, quote, type Prose } from "../../../text/prose.ts";
import { leverText } from "../words.ts";
import { dialIn, districtIn, priorityIn, repairLevers } from "../format/plan-entry.ts";
import { NONE } from "../rules/city.ts";
import { DIALS, LEVERS, type Lever, type Plan } from "../rules/plan.ts";

export const FIELDS = [...LEVERS, "note", "say"];
const LONGEST_NOTE = 140;
const LONGEST_SAY = 32;
/** The game takes `"bx": 1.0` for 0, as it does any fraction. Once parsed it could not be told from 1. */
const DECIMAL_COORDINATE = /("b[xy]"\s*:\s*)-?\d+(?=[.eE])(?:\.\d+)?(?:[eE][+-]?\d+)?/g;

/** `[bx, by]`, a district's name, or "none". Left out, it stays as it was. */
type District = [bx: number, by: number] | string;

/** What a policy should send. The game makes what it can of anything else. */
export interface Reply extends Partial<Omit<Plan, "corridor" | "avoid" | "source" | "latency_ms">> {
  corridor?: District;
  avoid?: District;
}

export const UNREADABLE =
  "the reply's first JSON object is missing, malformed, or has none of a plan's fields";

/** Null if the attempt fails. `rejections` are the values that the game does not take as given. */
export function readReply(previous: Plan, text: string): { plan: Plan; rejections: Prose[] } | null {
  const span = bracedSpans(text.slice(text.indexOf("{"))).next().value ?? widestSpan(text);
  const reply = parseObject(span.replace(DECIMAL_COORDINATE, "$1null"));
  if (!reply || !FIELDS.some((field) => field in reply)) return null;
  const plan: Plan = {
    ...repairLevers(reply, previous),
    note: cut(trimmed(onOneLine(reply.note)), LONGEST_NOTE),
    say: cut(trimmed(onOneLine(reply.say)), LONGEST_SAY),
    source: "llm",
    latency_ms: 0,
  };
  const rejections = LEVERS.flatMap((lever) => {
    const problem = lever in reply && problemWith(reply, lever, plan);
    if (!problem) return [];
    const given = quote(cut(JSON.stringify(reply[lever]), 40));
    return [prose`${lever} ${given} ${problem}, so the game plays ${leverText(plan, lever)}.`];
  });
  return { plan, rejections };
}

function problemWith(reply: JsonObject, lever: Lever, plan: Plan): string | false {
  const value = reply[lever];
  if (lever === "priority") return !priorityIn(value) && "is not near, far or fifo";
  if (DIALS.some((dial) => dial === lever)) {
    const dial = dialIn(value);
    return Number.isNaN(dial) ? "is not a number" : (dial < 0 || dial > 100) && "is outside 0 to 100";
  }
  if (value === null) return plan[lever] !== NONE && "does not clear a district, as “none” would";
  if (districtIn(value) !== NONE) return plan[lever] === NONE && "is also the corridor";
  return !/^none$/i.test(trimmed(value)) && "is not a district";
}
