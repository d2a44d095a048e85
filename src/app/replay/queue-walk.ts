import type { Queue } from "../../../engine/core/explainer.ts";
import { adjacentIncident } from "../../../engine/core/findings.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import type { View } from "../../../engine/input/view.ts";
import { tell } from "../page.ts";
import type { Controller } from "./controller.ts";
import { focused, type Direction, type State, type Store } from "./state.ts";

type Held = NonNullable<View["queue"]>;

function queueAt(replay: Replay, { tick, ref }: Held): Queue | null {
  if (!replay.scanned || !replay.trusts(tick)) return null;
  return replay.explainer.inspect(replay.cursor().seek(tick), ref)?.why?.queue ?? null;
}

/**
 * Steps through a queue's fillings. Back at its first there is no queue yet, so it is held as it stood when
 * the walk began, until the playhead passes that tick or something outside it is selected.
 */
export class QueueWalk {
  private readonly controller: Controller;
  private readonly set: Store["setState"];
  private readonly known = new WeakMap<Replay, { held: Held; queue: Queue | null }>();

  constructor(controller: Controller, store: Store) {
    this.controller = controller;
    this.set = store.setState;
    store.subscribe((state, previous) => {
      const hasMoved = state.tick !== previous.tick || state.selection !== previous.selection;
      if (state.queue && hasMoved && !this.heldIn(focused(state), state)) this.set({ queue: null });
    });
  }

  /** The queue that is held, as one of the open replays has it. */
  heldIn(replay: Replay, { queue: held, tick, selection }: State): Queue | null {
    if (!held || tick > held.tick || !replay.scanned) return null;
    if (this.known.get(replay)?.held !== held) this.known.set(replay, { held, queue: queueAt(replay, held) });
    const { queue } = this.known.get(replay)!;
    return queue?.places.some(({ ref }) => ref === selection) ? queue : null;
  }

  /** Keeps a queue on screen, if one of its places has just been selected by other means. */
  hold({ tick, ref, places }: Queue): void {
    if (places.some((place) => place.ref === this.controller.state.selection))
      this.set({ queue: { tick, ref } });
  }

  /** Goes to one of a queue's places: at `tick`, or else as it fills. */
  visit(queue: Queue, index: number, tick = queue.places[index].startTick): void {
    const { ref } = queue.places[index];
    this.set({ queue: { tick: queue.tick, ref: queue.ref }, selection: ref, tick, playing: false });
    this.controller.goTo({ ref });
  }

  /** Past a queue's newest place, it goes on to those that are still to fill. */
  step(direction: Direction): void {
    const { state } = this.controller;
    const { tick, selection } = state;
    const replay = focused(state);
    const queue = this.heldIn(replay, state) ?? (selection && queueAt(replay, { tick, ref: selection }));
    if (!queue) return tell("Select something in a spillback first, to step through how it filled.");
    const grown = queue.peak && queueAt(replay, { tick: queue.peak.tick, ref: queue.ref });
    for (const candidate of direction > 0 && grown ? [queue, grown] : [queue]) {
      const current = candidate.places.findIndex(({ ref }) => ref === selection);
      const next = adjacentIncident(candidate.places, tick, current, direction);
      if (next >= 0) return this.visit(candidate, next);
    }
    tell(`No ${queue.placeNoun} of this queue filled ${direction > 0 ? "later" : "earlier"}.`);
  }
}
