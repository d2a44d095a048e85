import { isEqual, pick } from "es-toolkit";
import { compare } from "../../../engine/analysis/compare.ts";
import { formatEdit, type Edit } from "../../../engine/core/edit.ts";
import { turnStart } from "../../../engine/core/episode.ts";
import { messageOf } from "../../../engine/core/errors.ts";
import { replayFrom, type Replay } from "../../../engine/core/replay.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import type { KeyedEpisode } from "../../../engine/jobs/jobs.ts";
import { prefersStillness } from "../../ui/theme/preferences.ts";
import { dismissError, tell } from "../page.ts";
import type { View } from "../../../engine/input/view.ts";
import { quickThread } from "../worker/threads.ts";
import type { Controller } from "./controller.ts";
import { isStale, parsedEdits, type State, type UndoStep, type Store, type WhatIfRequest } from "./state.ts";

const requestOf = (view: WhatIfRequest): WhatIfRequest => pick(view, ["edits", "redecide"]);
const stepOf = (state: State): UndoStep => pick(state, ["edits", "redecide", "versus", "layout", "focus"]);
const isSameStep = (a: UndoStep, b: UndoStep) => a.versus === b.versus && isEqual(a, b);

/** What the open replay is compared with: a what-if or a second replay. Every change of it can be undone. */
export class Editing {
  private readonly controller: Controller;
  private readonly set: Store["setState"];
  private readonly episode: KeyedEpisode;
  private whatIf: Replay | null = null;
  private forking = false;
  private drag: { recorded: boolean } | null = null;

  constructor(controller: Controller, store: Store, episode: KeyedEpisode) {
    this.controller = controller;
    this.set = store.setState;
    this.episode = episode;
    store.subscribe(() => this.catchUp());
  }

  private get state(): State {
    return this.controller.state;
  }

  setRedecide = (redecide: boolean) => this.change({ redecide });
  stopComparing = () => this.change({ edits: [], versus: null });

  /** Adds edits in one step, each in place of any to the same decision, and of any that gives `rival` the same value. */
  putEdits(added: Edit[], rival?: string): void {
    const replaces = (edit: Edit, { turn, subject, value }: Edit) =>
      turn === edit.turn &&
      (subject.toLowerCase() === edit.subject.toLowerCase() || (subject === rival && value === edit.value));
    const others = parsedEdits(this.state.edits).filter(
      (other) => !added.some((edit) => replaces(edit, other)),
    );
    const edits = [...others, ...added].sort((a, b) => a.turn - b.turn);
    this.change({ edits: edits.map(formatEdit), versus: null, focus: "other" });
  }

  putEdit = (edit: Edit, rival?: string) => this.putEdits([edit], rival);
  removeEdit = (text: string) => this.change({ edits: this.state.edits.filter((other) => other !== text) });

  /** Opens a fix as a comparison. It starts from where the fix does, unless the playhead is already past. */
  tryFix(edits: Edit[]): void {
    const { base, tick } = this.state;
    const firstTurn = Math.min(...edits.map((edit) => edit.turn));
    this.controller.playback.seek(Math.max(tick, turnStart(base.rules, base.episode, firstTurn)));
    this.change({ edits: edits.map(formatEdit), redecide: false, versus: null, focus: "other" });
  }

  /** Plays a what-if on a second board beside the recording, from a turn before they part. */
  watchBeside(edits: Edit[]): void {
    const { playback } = this.controller;
    const { rules, episode } = this.state.base;
    playback.seek(turnStart(rules, episode, Math.min(...edits.map((edit) => edit.turn)) - 1));
    this.change({
      edits: edits.map(formatEdit),
      redecide: false,
      versus: null,
      focus: "other",
      layout: "split",
    });
    if (!prefersStillness()) playback.togglePlay(1);
  }

  compareWith = (versus: State["versus"]) =>
    this.change({ versus, edits: [], layout: "split", focus: "base" });
  /** For a second replay that was asked for together with the first, so that there is nothing to undo. */
  startWith = (versus: State["versus"]) => this.set({ versus, edits: [] });
  restore = (view: View) => this.change(requestOf(view));

  /** All changes made while a slider is held are one step. */
  holdSlider = (held: boolean) => void (this.drag = held ? { recorded: false } : null);

  undo = () => this.travel("undoable", "redoable");
  redo = () => this.travel("redoable", "undoable");

  private change(changes: Partial<UndoStep>): void {
    const { undoable } = this.state;
    // A second click on Try is no step, and must not cost what could be redone.
    if (isSameStep(stepOf(this.state), { ...stepOf(this.state), ...changes }))
      return this.set({ picking: null });
    const steps = this.drag?.recorded ? undoable : [...undoable, stepOf(this.state)];
    if (this.drag) this.drag.recorded = true;
    dismissError();
    this.set({ ...changes, undoable: steps, redoable: [], picking: null });
  }

  private travel(from: "undoable" | "redoable", to: typeof from): void {
    const { state } = this;
    const step = state[from].at(-1);
    if (step) this.set({ ...step, [from]: state[from].slice(0, -1), [to]: [...state[to], stepOf(state)] });
  }

  /** Keeps `other` true to the state. One fork at a time, then straight to the latest edits: a drag builds no queue. */
  private catchUp(): void {
    const { base, edits, versus, other, madeFrom } = this.state;
    if (edits.length === 0 && madeFrom) return this.set({ madeFrom: null });
    const wanted = versus?.replay ?? (madeFrom && this.whatIf);
    if (wanted !== other) return this.set({ other: wanted, comparison: wanted && compare(base, wanted) });
    if (!this.forking && base.scanned && isStale(this.state)) void this.makeWhatIf(requestOf(this.state));
  }

  private async makeWhatIf(request: WhatIfRequest): Promise<void> {
    const { signal } = this.controller;
    const { base } = this.state;
    const stillWanted = () => isEqual(request, requestOf(this.state));
    this.forking = true;
    try {
      const { scanned, edits, problems } = await quickThread.run(
        "fork",
        [this.episode, request.edits, request.redecide],
        { signal },
      );
      const game = await gameNamed(base.game).rules();
      signal.throwIfAborted();
      const madeFrom = { ...request, edits: edits.map(formatEdit) };
      this.whatIf = scanned && replayFrom(game, scanned, { name: base.name, parent: base });
      if (stillWanted() && problems.length > 0)
        tell(`Left out of the what-if: ${problems.join(" ")}`, "error");
      this.set({ madeFrom, ...(stillWanted() && madeFrom) });
    } catch (error) {
      if (signal.aborted) return;
      if (stillWanted()) {
        tell(messageOf(error), "error");
        this.set(this.state.madeFrom ?? { edits: [] });
      }
    }
    this.forking = false;
    this.catchUp();
  }
}
