import { flagDeadlock, flagJam } from "./flags.ts";
import { cellOf, headingOf, NONE, positionOf } from "./grid.ts";
import { PLAIN_RUN, Verb, type Command } from "./orders.ts";
import { Count, END_RULES, Reason, Result, Status, Trains } from "./state.ts";
import { has, lowest, only, type TrainSet } from "./trains.ts";
import { playTurn } from "./turn.ts";
import type { World } from "./world.ts";

/**
 * One tick of the game, after the orders of any turn that is due. Each phase takes the trains in
 * ascending index. The hash changes nothing here, so it is left to the caller.
 */
export function step(world: World, commands: readonly Command[]): void {
  const { sets, counts } = world.state;
  const refusedBefore = sets[Trains.refused];
  for (let note: number = Trains.reordered; note <= Trains.arrived; note++) sets[note] = 0;
  if (world.turnDue) playTurn(world, commands);
  const tick = ++counts[Count.tick];

  breakDown(world, tick);
  repair(world);
  depart(world, tick);
  const ready = drive(world);
  move(world, ready, tick);
  arrive(world, tick);
  countStalls(world, refusedBefore);
  flagJam(world);
  flagDeadlock(world);
  checkEndings(world, tick);
}

/** Held trains break down too. */
function breakDown({ state, breakdowns, doomed }: World, tick: number): void {
  const { sets } = state;
  const active = sets[Trains.onGrid] & ~sets[Trains.broken];
  const struck = doomed ? active & doomed[tick] : breakdowns.among(active, tick);
  for (let rest = struck; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    state.status[train] = Status.malfunctioning;
    state.malfunctionLeft[train] = state.breakdownTicks[train] = breakdowns.duration(train, tick);
    state.brokeAt[train] = tick;
    state.reason[train] = Reason.broken;
    state.blocker[train] = NONE;
    state.counts[Count.malfunctions]++;
  }
  sets[Trains.broken] |= struck;
  sets[Trains.brokeDown] = struck;
}

/** The countdown starts in the tick of the breakdown, and a repaired train plays the rest of its tick. */
function repair({ state }: World): void {
  const { sets } = state;
  for (let rest = sets[Trains.broken]; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    state.counts[Count.malfunctionTicks]++;
    if (--state.malfunctionLeft[train] > 0) continue;
    state.status[train] = Status.running;
    sets[Trains.broken] &= ~only(train);
    sets[Trains.repaired] |= only(train);
  }
}

/** No interlock guards a platform, so a train can appear facing another. */
function depart(world: World, tick: number): void {
  const { state, trains } = world;
  const { sets } = state;
  for (let rest = sets[Trains.waiting]; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    const { earliestDeparture, start } = trains[train];
    if (tick < earliestDeparture) continue;
    const held = world.orderOf(train).verb === Verb.hold;
    const blocker = held ? NONE : state.occupant[cellOf(start)];
    state.blocker[train] = blocker;
    if (held || blocker !== NONE) {
      state.reason[train] = held ? Reason.held : Reason.platformOccupied;
      continue;
    }
    place(world, train, start);
    state.departedAt[train] = state.enteredAt[train] = tick;
    sets[Trains.waiting] &= ~only(train);
    sets[Trains.onGrid] |= only(train);
    sets[Trains.departed] |= only(train);
  }
}

/** Each active train stops or makes progress. Returns those that are ready to move. */
function drive(world: World): TrainSet {
  const { state, trains } = world;
  const { sets, status, cell, heading, progress, order, reason, blocker, wanted } = state;
  let ready = 0;
  for (let rest = sets[Trains.onGrid] & ~sets[Trains.broken]; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    const { ticksPerCell, goal } = trains[train];
    const position = positionOf(cell[train], heading[train]);
    const crossed = progress[train] + 1 >= ticksPerCell;
    const toTarget = order[train] === PLAIN_RUN;
    const stop = toTarget ? NONE : obey(world, train, position, crossed);
    blocker[train] = NONE;
    if (stop !== NONE) {
      status[train] = Status.held;
      reason[train] = stop;
    } else if (crossed) {
      status[train] = Status.running;
      progress[train] = ticksPerCell;
      wanted[train] = (toTarget ? goal : world.goalOf(train)).next[position];
      ready |= only(train);
    } else {
      status[train] = Status.running;
      reason[train] = Reason.crossing;
      progress[train]++;
    }
  }
  return ready;
}

/** Why a train's order stops it, or `NONE`. The driver looks at the route only once it has crossed its cell. */
function obey(world: World, train: number, position: number, crossed: boolean): number {
  const { sets, lastResult } = world.state;
  const { verb, goal } = world.orderOf(train);
  if (verb === Verb.hold) return Reason.held;
  const atNamedPlace = goal.distance[position] === 0;
  if (atNamedPlace && verb === Verb.siding && goal.place?.kind === "siding") return Reason.parked;
  if (!crossed) return NONE;

  if (atNamedPlace && has(sets[Trains.viaPending], train)) {
    sets[Trains.viaPending] &= ~only(train);
    sets[Trains.passedVia] |= only(train);
  }
  if (world.goalOf(train).next[position] !== NONE) return NONE;
  lastResult[train] = verb === Verb.siding ? Result.no_siding : Result.no_route;
  return Reason.noRoute;
}

/** Each train sees the moves already made, so it can follow a lower index nose to tail but not a higher. */
function move(world: World, ready: TrainSet, tick: number): void {
  const { state } = world;
  const { cell, heading, wanted, reason } = state;
  const onGrid = state.sets[Trains.onGrid];
  let refused = 0;
  for (let rest = ready; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    const from = positionOf(cell[train], heading[train]);
    const to = wanted[train];
    const blocker = world.blockerOf(from, to, onGrid);
    if (blocker === NONE) {
      lift(world, train, from);
      place(world, train, to);
      state.progress[train] = 0;
      noteMove(world, train, from, tick);
    } else {
      reason[train] = world.opposing(from, to) !== 0 ? Reason.interlock : Reason.cellOccupied;
      state.blocker[train] = blocker;
      refused |= only(train);
    }
  }
  state.sets[Trains.refused] = refused;
  state.sets[Trains.moved] = ready & ~refused;
}

function noteMove({ state, network, trains }: World, train: number, from: number, tick: number): void {
  const ticksOnCell = tick - (state.movedAt[train] || state.departedAt[train] - 1);
  if (ticksOnCell > trains[train].ticksPerCell) state.sets[Trains.resumed] |= only(train);
  if (network.flowAt[from] === NONE || network.flowAt[state.wanted[train]] === NONE)
    state.enteredAt[train] = tick;
  state.reason[train] = Reason.moved;
  state.movedAt[train] = tick;
  state.cameFrom[train] = from;
}

/** Touching a platform of the target is enough, under any order. */
function arrive(world: World, tick: number): void {
  const { state } = world;
  const { sets, counts } = state;
  for (let rest = sets[Trains.moved]; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    const { goal, seat, scheduledArrival } = world.trains[train];
    if (goal.distance[state.wanted[train]] !== 0) continue;
    lift(world, train, state.wanted[train]);
    state.status[train] = Status.arrived;
    state.reason[train] = Reason.arrived;
    state.lastResult[train] = Result.arrived;
    sets[Trains.onGrid] &= ~only(train);
    sets[Trains.routed] &= ~only(train);
    sets[Trains.arrived] |= only(train);
    state.arrivedBySeat[seat]++;
    counts[Count.arrivedTotal]++;
    if (tick > scheduledArrival) {
      state.latenessBySeat[seat] += tick - scheduledArrival;
    } else {
      sets[Trains.onTime] |= only(train);
      state.onTimeBySeat[seat]++;
      counts[Count.fleetOnTime]++;
    }
  }
}

/** Anything but a refusal resets the count: a move, a hold or a breakdown. */
function countStalls({ state: { sets, stalledTicks, blockedTicks } }: World, refusedBefore: TrainSet): void {
  const refused = sets[Trains.refused];
  for (let rest = refused; rest !== 0; rest &= rest - 1) {
    const train = lowest(rest);
    stalledTicks[train]++;
    blockedTicks[train]++;
  }
  for (let rest = refusedBefore & ~refused; rest !== 0; rest &= rest - 1) stalledTicks[lowest(rest)] = 0;
}

function checkEndings({ state, config, trains }: World, tick: number): void {
  const { sets, counts } = state;
  const stirring = sets[Trains.departed] | sets[Trains.moved] | sets[Trains.broken] | sets[Trains.repaired];
  counts[Count.quietTicks] = stirring === 0 ? counts[Count.quietTicks] + 1 : 0;
  if (counts[Count.arrivedTotal] === trains.length) {
    counts[Count.endRule] = END_RULES.indexOf("allArrived");
  } else if (counts[Count.quietTicks] >= config.quiesceTicks) {
    counts[Count.endRule] = END_RULES.indexOf("quiescent");
  } else if (tick >= config.maxTicks) {
    counts[Count.endRule] = END_RULES.indexOf("tickCap");
  }
}

function place({ state, network }: World, train: number, position: number): void {
  const flow = network.flowAt[position];
  if (flow !== NONE) state.flows[flow] |= only(train);
  state.occupant[cellOf(position)] = train;
  state.cell[train] = cellOf(position);
  state.heading[train] = headingOf(position);
}

function lift({ state, network }: World, train: number, position: number): void {
  const flow = network.flowAt[position];
  if (flow !== NONE) state.flows[flow] &= ~only(train);
  state.occupant[cellOf(position)] = NONE;
  state.cell[train] = NONE;
}
