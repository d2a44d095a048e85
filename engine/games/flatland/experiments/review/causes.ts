/** Why a train missed its time: what used up the ticks that it had to spare. It is observed, and names no remedy. */
import { maxBy } from "es-toolkit";
import { agreeing } from "../../../../text/phrases.ts";
import { prose, tickLink, type Prose } from "../../../../text/prose.ts";
import { DeadlockWatch } from "../../analysis/deadlocks.ts";
import { deadlockCell } from "../../analysis/incidents.ts";
import { Ledger } from "../../analysis/ledger.ts";
import { cellOf, NONE } from "../../rules/grid.ts";
import { Trains } from "../../rules/state.ts";
import { has, membersOf, only, trainId, trainIds, type TrainSet } from "../../rules/trains.ts";
import type { World } from "../../rules/world.ts";
import { ticksText, trainList, whereabouts, within } from "../../words.ts";
import type { Sandbox } from "../sandbox.ts";

/** Named as the lessons that would mend them are. */
type Kind = "deadlock" | "traffic" | "needless-stop" | "needless-detour" | "missed-hold";

/** The moment at which a train left the ceiling, so that no orders could put it on time any more. */
export interface Loss {
  train: number;
  /** 0 if it never could be on time. */
  tick: number;
  kind: Kind;
  text: Prose;
}

interface Account {
  /** The ticks that it could lose at the start, and now. */
  spare: number;
  left: number;
  lost: Map<Kind, number>;
  blockers: TrainSet;
  /** Where the last deadlock that it stood in or behind was. */
  lockedAt: number;
}

/** One for each train that was not on time, in order of tick. */
export function lossesOf(sandbox: Sandbox): Loss[] {
  const { ceiling } = sandbox;
  const world = sandbox.at(1);
  const watch = new DeadlockWatch(world);
  const ledger = new Ledger(world, watch);
  const accounts = world.trains.map((_, train): Account => {
    const spare = ceiling.slack(train);
    return { spare, left: spare, lost: new Map(), blockers: 0, lockedAt: NONE };
  });
  const charge = (train: number) => {
    const account = accounts[train];
    const root = ledger.rootOf(train);
    const isLocked = has(watch.members, root);
    const kind = kindOf(world, train, isLocked);
    if (isLocked) account.lockedAt = deadlockCell(watch.holding(root).incident);
    const ticks = account.left - (account.left = ceiling.slack(train));
    if (ticks <= 0) return;
    account.lost.set(kind, (account.lost.get(kind) ?? 0) + ticks);
    if (kind === "traffic") account.blockers |= only(world.state.blocker[train]);
  };

  const losses: Loss[] = [];
  for (let hopeful = world.everyTrain & ~sandbox.unchanged.onTime; ;) {
    for (const train of membersOf(hopeful & ~ceiling.trains())) {
      const isTrapped = has(ceiling.trapped(Trains.onGrid), train);
      const { kind, words } = causeOf(world, accounts[train], isTrapped);
      const where = whereabouts(world.network, cellOf(world.positionOf(train)));
      const text = prose`Its time went out of reach at ${tickLink(world.tick, trainId(train))}, ${where}. Cause: ${words}.`;
      losses.push({ train, tick: world.tick, kind, text });
      hopeful &= ~only(train);
    }
    if (hopeful === 0 || world.ended) return losses;
    world.advance();
    watch.observe();
    membersOf(hopeful).forEach(charge);
  }
}

/** The step has noted what the train did. Standing still, whatever for, goes to a deadlock that holds it anyway. */
function kindOf({ state }: World, train: number, isLocked: boolean): Kind {
  // The fastest trains also move in the tick in which they depart.
  if (has(state.sets[Trains.departed], train)) return "missed-hold";
  if (has(state.sets[Trains.moved], train)) return "needless-detour";
  if (isLocked) return "deadlock";
  return state.blocker[train] === NONE ? "needless-stop" : "traffic";
}

function causeOf(
  world: World,
  { spare, left, lost, blockers, lockedAt }: Account,
  isTrapped: boolean,
): { kind: Kind; words: Prose } {
  const deadlock =
    lockedAt === NONE ? ["a deadlock"] : prose`the deadlock ${within(world.network, lockedAt)}`;
  if (isTrapped && left >= 0) return { kind: "deadlock", words: prose`${deadlock} trapped it for good` };
  const [kind, ticks] = maxBy([...lost], ([, ticks]) => ticks) ?? ["traffic", 0];
  // The game also ends when nothing has moved for long enough.
  if (left >= 0) return { kind, words: ["the episode ended while it could still have made it"] };
  const how = {
    deadlock: prose`to ${deadlock}`,
    traffic: prose`waiting for ${trainList(trainIds(blockers))}`,
    "needless-stop": ["while its orders stopped it"],
    "needless-detour": ["on a longer way than the shortest"],
    "missed-hold": ["to a breakdown that a later start would have missed"],
  };
  const share = spare === 0 ? "some" : ticks < spare ? `${ticks} of them` : agreeing(spare, "it", "them");
  const had = spare === 0 ? "no time" : ticksText(spare);
  return { kind, words: prose`it had ${had} to spare, and lost ${share} ${how[kind]}` };
}
