import { trainCountOf, type Config } from "./config.ts";
import { JUNCTIONS, SIDINGS, STATIONS, type Network } from "./network.ts";
import { goalNamed, NOWHERE, type Goal } from "./routing.ts";

export const Verb = { run: 0, hold: 1, siding: 2, route: 3 } as const;
export const VERB_NAMES = Object.keys(Verb);

export interface Order {
  verb: number;
  /** A place's name for `siding` and `route`. A hand-made file may put anything here. */
  arg: string;
}

export interface TrainOrder extends Order {
  train: number;
}

/** What one seat ordered in one turn. */
export interface OrdersRecord {
  turn: number;
  seat: number;
  orders: TrainOrder[];
}

export const RUN: Order = { verb: Verb.run, arg: "" };
export const HOLD: Order = { verb: Verb.hold, arg: "" };

/** Every order that the game lets a seat give. Links store indices into this list, so it is frozen. */
export const VALID_ORDERS: Order[] = [
  RUN,
  HOLD,
  ...SIDINGS.map((arg) => ({ verb: Verb.siding, arg })),
  ...[...STATIONS, ...SIDINGS, ...JUNCTIONS].map((arg) => ({ verb: Verb.route, arg })),
];

export const sameOrder = (a: Order, b: Order): boolean => a.verb === b.verb && a.arg === b.arg;

/** `run`, `route:D`: an order as edits spell it. */
export const orderKey = ({ verb, arg }: Order): string =>
  arg ? `${VERB_NAMES[verb]}:${arg}` : VERB_NAMES[verb];

/** By train: the order that stands once a turn has been played. */
export function ordersInForce(
  { config, orders: records }: { config: Config; orders: OrdersRecord[] },
  turn: number,
): Order[] {
  const standing = Array.from({ length: trainCountOf(config) }, () => ({ turn: 1, order: RUN }));
  for (const record of records) {
    if (record.turn > turn) continue;
    for (const order of record.orders) {
      if (record.turn >= standing[order.train]?.turn) standing[order.train] = { turn: record.turn, order };
    }
  }
  return standing.map(({ order }) => order);
}

/** An order, ready for the step. */
export interface BookedOrder extends Order {
  /** The place that the argument names. */
  goal: Goal;
  /** The argument as the hash takes it. */
  bytes: Uint8Array;
}

/** One train and the index of its order, in one number. */
export type Command = number;
export const commandOf = (train: number, order: number): Command => (order << 5) | train;
export const commandedTrain = (command: Command): number => command & 31;
export const commandedOrder = (command: Command): number => command >> 5;

/** The index of `run` in every order book. */
export const PLAIN_RUN = 0;

const encoder = new TextEncoder();

/** Numbers the distinct orders of an episode, so that the state holds one integer a train. */
export class OrderBook {
  readonly orders: BookedOrder[] = [];
  private readonly indexByVerb = VERB_NAMES.map(() => new Map<string, number>());
  private readonly network: Network;

  constructor(network: Network) {
    this.network = network;
    this.command(0, RUN);
  }

  command(train: number, { verb, arg }: Order): Command {
    let index = this.indexByVerb[verb].get(arg);
    if (index === undefined) {
      const goal = verb === Verb.siding || verb === Verb.route ? goalNamed(this.network, arg) : NOWHERE;
      index = this.orders.push({ verb, arg, goal, bytes: encoder.encode(arg) }) - 1;
      this.indexByVerb[verb].set(arg, index);
    }
    return commandOf(train, index);
  }
}

/** The decision, with this order in place of any that it gave the train. */
export function withOrder<D extends { orders: TrainOrder[] }>(
  decision: D,
  train: number,
  { verb, arg }: Order,
): D {
  const others = decision.orders.filter((order) => order.train !== train);
  return { ...decision, orders: [...others, { train, verb, arg }].sort((a, b) => a.train - b.train) };
}
