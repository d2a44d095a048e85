import { noop, xor } from "es-toolkit";
import { createStore } from "zustand";
import type { Difference } from "../../../engine/analysis/decisions.ts";
import type { Cursor } from "../../../engine/core/game.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import type { Drop, Review } from "../../../engine/core/review.ts";
import { keyed } from "../../../engine/jobs/thread.ts";
import type { Ref } from "../../../engine/text/prose.ts";
import type { GameArt } from "../../board/scene.ts";
import { isSmallScreen } from "../../ui/theme/preferences.ts";
import { changesAddress, mirrorView, type ReplaySource } from "../address.ts";
import { showDialog } from "../page.ts";
import { shownPanel, type View } from "../../../engine/input/view.ts";
import { slowThread } from "../worker/threads.ts";
import { Task } from "../worker/task.ts";
import { rememberSeat } from "../you.ts";
import { Boards, layersOn } from "./boards.ts";
import { Editing } from "./editing.ts";
import type { OpenLog } from "./logs.ts";
import { Playback } from "./playback.ts";
import { QueueWalk } from "./queue-walk.ts";
import {
  clockEnd,
  firstState,
  fixSeatOf,
  focused,
  seatParameterFor,
  yourSeat,
  yourSeatIn,
  type Arrival,
  type State,
  type Store,
} from "./state.ts";
import { TickRange } from "./tick-range.ts";

/** The board runs ahead of the panels during play, so each has a cursor of its own. */
type Reader = "board" | "panels";

/** The parts of the view that are set with no effect on any other. */
type Option =
  | "turnSeat"
  | "tool"
  | "lasting"
  | "fixSeat"
  | "fixChanges"
  | "layout"
  | "seatViewFolded"
  | "incidentKind"
  | "corridor"
  | "along"
  | "series"
  | "ledgerBySeat"
  | Extract<keyof View, `log${string}`>;
type Flag = "drawingsHidden" | "feedHidden" | "diagramFills" | "ours";

/** The open replay, and all that lives as long as it does. The screen reads `state` and calls actions. */
export class Controller {
  readonly art: GameArt;
  /** Aborted when the controller is disposed of, which ends its scan, its jobs and its frame loop. */
  readonly signal: AbortSignal;
  readonly dispose: () => void;
  readonly playback: Playback;
  readonly editing: Editing;
  readonly boards: Boards;
  readonly queueWalk: QueueWalk;
  readonly tickRange: TickRange;
  /** Experiments on the open replay. To add one, add a job to `replayJobs` and a line here, and call `useTask`. */
  readonly tasks;
  readonly subscribe: Store["subscribe"];
  private readonly store: Store;
  private readonly set: Store["setState"];
  private readonly cursors = new WeakMap<Replay, Record<Reader, Cursor>>();

  constructor(base: Replay, art: GameArt, view: View, arrival: Arrival, lifetime: AbortController) {
    const { signal } = lifetime;
    this.art = art;
    this.signal = signal;
    this.dispose = () => lifetime.abort();
    this.store = createStore(() => firstState(base, view, arrival));
    this.set = this.store.setState;
    this.subscribe = this.store.subscribe;

    const episode = keyed(base.episode);
    this.tasks = {
      review: new Task("review", episode, signal),
      search: new Task("search", episode, signal),
      alternative: new Task("search", episode, signal),
      measure: new Task("measure", episode, signal),
    };
    this.boards = new Boards(this, this.store);
    this.queueWalk = new QueueWalk(this, this.store);
    this.playback = new Playback(this, this.store);
    this.editing = new Editing(this, this.store, episode);
    this.tickRange = new TickRange(this.store);
    this.subscribe((state, previous) => changesAddress(state, previous) && mirrorView());

    this.subscribe((state, previous) => {
      if (state.endCard && state.tick < previous.tick) this.hideEndCard();
      const seesTheEnd = (state.base.scanned && state.tick >= clockEnd(state)) || state.drawer || state.other;
      if (state.watching && seesTheEnd) this.set({ watching: false });
    });
    // The review follows the scan, and its worker takes about as long to start.
    this.subscribe(({ drawn, watching }, previous) => {
      if (drawn && !previous.drawn && !watching) slowThread.run("prepare", [base.game]).catch(noop);
    });
    this.subscribe(({ fixSeat, fixChanges }, previous) => {
      if (fixSeat !== previous.fixSeat || fixChanges !== previous.fixChanges) this.tasks.search.reset();
    });
  }

  get state(): State {
    return this.store.getState();
  }

  /** What may be shown of a replay at a tick. Read it at once: the reader's next call overwrites it. */
  viewAt(replay: Replay, tick: number, reader: Reader, ours = false) {
    const cursors = this.cursors.get(replay) ?? { board: replay.cursor(), panels: replay.cursor() };
    this.cursors.set(replay, cursors);
    return replay.viewAt(cursors[reader], tick, ours);
  }

  noteScanProgress = () => this.set(({ base }) => ({ scanning: base.scanned ? null : base.trustedThrough }));
  attachLog = (replay: Replay, log: OpenLog) => this.set({ logs: new Map(this.state.logs).set(replay, log) });
  setSource = (source: ReplaySource) => this.set({ source });

  /** Takes on the view of an address that names the same replays. */
  restore(view: View): void {
    this.editing.restore(view);
    const fixSeat = fixSeatOf(this.state.base, view);
    this.set({ ...view, fixSeat, playing: false, watching: false, endCard: false });
  }

  choose = (options: Partial<Pick<View, Option>>) => this.set(options);
  toggle = (flag: Flag) => this.set({ [flag]: !this.state[flag] });

  select = (selection: Ref | null) =>
    this.set((state) => ({
      selection,
      follow: state.follow && selection !== null,
      along: selection === state.selection ? state.along : null,
      turnSeat: selection === state.selection || this.seatOf(selection) === null ? state.turnSeat : null,
    }));

  /** The seat that a thing belongs to. */
  seatOf(ref: Ref | null): number | null {
    const { base } = this.state;
    return ref && base.scanned ? (base.explainer.inspect(base.cursor().simulation, ref)?.seat ?? null) : null;
  }

  /** What is being shared holds still. */
  share = (): void => {
    this.playback.pause();
    showDialog("share");
  };

  hover = (hover: Ref | null) => void (hover === this.state.hover || this.set({ hover }));

  /** Selects a thing and brings it into view, at `tick` if one is given. */
  goTo = ({ ref, tick }: { ref?: Ref | null; tick?: number }): void => {
    if (tick !== undefined) this.playback.seek(tick);
    if (!ref) return;
    this.select(ref);
    this.hover(null);
    this.boards.reveal(ref);
  };

  /** A click on the board: the answer to a question, or else a selection. */
  pick = (ref: Ref | null): void => {
    const { picking, panel } = this.state;
    if (picking) return void (picking.spots.some((spot) => spot.ref === ref) && picking.answer(ref!));
    // The turn, log and what-if panels respond to the selection themselves, so they stay.
    if (ref !== null && panel === "summary") this.showPanel("inspect");
    this.select(ref);
  };

  pin = (pinned: State["pinned"]) => this.set({ pinned });
  askForPlace = (picking: State["picking"]) => this.set({ picking });
  stopPicking = () => this.set({ picking: null });

  /** To ask for the Summary is to ask for the result. */
  showPanel = (panel: View["panel"]) =>
    this.set(({ watching }) => ({
      panel,
      watching: watching && panel !== "summary",
      diagramFills: false,
      endCard: false,
    }));
  togglePanel = () => this.set((state) => ({ panel: state.panel ? null : shownPanel(state) }));
  toggleFold = (part: string) => this.set({ unfolded: xor(this.state.unfolded, [part]) });
  hideEndCard = () => this.set({ endCard: false });

  /** Makes a seat the user's own, here and wherever its player is met again. */
  takeSeat = (seat: number | null): void => {
    const { state } = this;
    const { base } = state;
    rememberSeat(focused(state).episode, seat);
    const name = seat === null ? null : seatParameterFor(state, seat);
    this.set({ seat: name, fixSeat: yourSeatIn(base, { base, seat: name }), turnSeat: seat });
  };

  /** Goes to a drop's turn and first unit, where its witness is offered. */
  offerDrop = ({ turn, edits }: Drop): void => {
    this.set({
      panel: isSmallScreen() ? this.state.panel : shownPanel(this.state),
      diagramFills: false,
    });
    this.goTo({ ref: edits[0].subject, tick: this.state.base.turnStart(turn) });
  };

  /** Opens the Turn panel on one seat's decision. */
  showDecision = (turn: number, seat: number): void => {
    this.playback.seek(focused(this.state).turnStart(turn));
    this.choose({ turnSeat: seat });
    this.showPanel("turn");
  };

  /** Goes to a decision that two episodes made differently, where the boards draw both orders. */
  showDifference = ({ turn, first }: Difference): void => {
    this.goTo({ ref: first.ref, tick: this.state.base.turnStart(turn) });
  };

  showFirstDifference = (): void => {
    const [first] = this.state.comparison?.decisions ?? [];
    if (!first) return;
    // Beside the Summary, a lesson about this decision would be drawn in its place.
    if (this.state.panel === "summary") this.set({ panel: "what-if", tool: "compare" });
    this.showDifference(first);
  };

  /** The replay that the panels describe, all of its review, and the seat that is advised. */
  async wholeReview(): Promise<[Replay, Review, number | null]> {
    const { state, signal } = this;
    const replay = focused(state);
    const options = { seat: yourSeat(state) };
    const shared = replay === state.base && (await this.tasks.review.finished(options));
    // The screen's own review may be cancelled, or begun again for another seat, before it ends.
    const review = shared || (await slowThread.run("review", [keyed(replay.episode), options], { signal }));
    return [replay, review, options.seat];
  }

  showDiagram = (drawer: View["drawer"]) =>
    this.set({ drawer, diagramFills: this.state.diagramFills && drawer !== null });

  /** A small screen has room for a panel or a diagram, and not for both. */
  toggleDiagrams = () =>
    this.set(({ drawer, panel }) =>
      isSmallScreen() && panel
        ? { panel: null, drawer: drawer ?? "time-space" }
        : { drawer: drawer ? null : "time-space" },
    );

  toggleLayer = (id: string) => this.set({ layers: xor(layersOn(this.art, this.state.layers), [id]) });
  /** A panel that was about the user's seat stays with the user. */
  focusOn = (focus: View["focus"]) =>
    this.set((state) => ({
      focus,
      turnSeat:
        state.turnSeat !== null && state.turnSeat === yourSeat(state)
          ? yourSeat({ ...state, focus })
          : state.turnSeat,
    }));
  switchFocus = () => void (this.state.other && this.focusOn(this.state.focus === "base" ? "other" : "base"));
}
