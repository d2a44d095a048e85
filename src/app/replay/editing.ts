import { difference, isEqual, pick, without } from "es-toolkit";
import { compare } from "../../../engine/analysis/compare.ts";
import { withEdits } from "../../../engine/core/combine.ts";
import { firstTurnOf, formatEdit, parsedEdits, type Edit } from "../../../engine/core/edit.ts";
import { messageOf } from "../../../engine/core/errors.ts";
import { replayFrom, type Replay } from "../../../engine/core/replay.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { prefersStillness } from "../../ui/theme/preferences.ts";
import { dismissError, offerUndo, tell, withdrawUndo } from "../page.ts";
import type { View } from "../../../engine/input/view.ts";
import type { KeyedEpisode } from "../../../engine/jobs/replay-jobs.ts";
import { quickThread } from "../worker/threads.ts";
import type { Controller } from "./controller.ts";
import { isStale, type State, type Store, type UndoStep, type WhatIfRequest } from "./state.ts";

const requestOf = (view: WhatIfRequest): WhatIfRequest => pick(view, ["edits", "redecide"]);
const stepOf = (state: State): UndoStep => pick(state, ["edits", "redecide", "versus", "layout", "focus"]);
const isSameStep = (a: UndoStep, b: UndoStep) => a.versus === b.versus && isEqual(a, b);

function adding(typed: string[], added: Edit[]): Partial<UndoStep> {
  const edits = withEdits(parsedEdits(typed), added).sort((a, b) => a.turn - b.turn);
  return { edits: edits.map(formatEdit), versus: null, focus: "other" };
}

/** What a step takes away from the user, besides `meant`. */
function lossWords(before: UndoStep, after: UndoStep, meant: string[]): string | null {
  if (before.versus && before.versus !== after.versus)
    return "The comparison with the second replay was closed.";
  const lost = difference(before.edits, [...after.edits, ...meant]);
  if (lost.length === 0) return null;
  const what = lost.length === 1 ? `Your change ${lost[0]} was` : `Your ${lost.length} changes were`;
  return `${what} ${after.edits.length > 0 || after.versus ? "replaced" : "discarded"}.`;
}

/** What the open replay is compared with: a what-if or a second replay. Every change of it can be undone. */
export class Editing {
  private readonly controller: Controller;
  private readonly set: Store["setState"];
  private readonly episode: KeyedEpisode;
  private whatIf: Replay | null = null;
  /** The fixes that have been tried. They are still on offer, so to leave one loses nothing. */
  private readonly fixes = new Set<string>();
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

  /** Whether the what-if was made here by hand, and not by a link or a fix that is still on offer. */
  get hasOwnEdits(): boolean {
    const { edits, undoable } = this.state;
    return edits.length > 0 && undoable.length > 0 && !this.fixes.has(edits.join());
  }

  setRedecide = (redecide: boolean) => this.change({ redecide });
  stopComparing = () => this.change({ edits: [], versus: null });

  /** Changes one decision, whose old value the user has in view. */
  putEdit(edit: Edit): void {
    const adjusted = this.state.edits.filter((text) => text.startsWith(formatEdit({ ...edit, value: "" })));
    this.change(adding(this.state.edits, [edit]), adjusted);
  }

  toggleLasting(edit: Edit): void {
    const others = without(this.state.edits, formatEdit(edit));
    this.change(adding(others, [{ ...edit, lasting: !edit.lasting }]), [formatEdit(edit)]);
  }

  removeEdit = (text: string) => this.change({ edits: without(this.state.edits, text) }, [text]);

  /** `edits` are how a reply differs from `readAgainst`. A what-if that is out of view takes no part. */
  tryReply(edits: Edit[], readAgainst: Replay): void {
    const { base } = this.state;
    this.change(
      readAgainst === base ? { ...adding([], edits), redecide: false } : adding(this.state.edits, edits),
    );
  }

  /** Opens a fix as a comparison. It starts from where the fix does, unless the playhead is already past. */
  tryFix(edits: Edit[]): void {
    const { base, tick } = this.state;

    this.controller.playback.seek(Math.max(tick, base.turnStart(firstTurnOf(edits))));
    this.change(this.trying(edits));
  }

  /** Plays a what-if on a second board beside the recording, from a turn before they part. */
  watchBeside(edits: Edit[]): void {
    const { playback } = this.controller;
    playback.seek(this.state.base.turnStart(firstTurnOf(edits) - 1));
    this.change({ ...this.trying(edits), layout: "split" });
    if (!prefersStillness()) playback.togglePlay(1);
  }

  compareWith = (versus: State["versus"]) =>
    this.change({ versus, edits: [], layout: "split", focus: "base" });
  /** For a second replay that was asked for together with the first, so that there is nothing to undo. */
  startWith = (versus: State["versus"]) => this.set({ versus, edits: [] });
  /** For an earlier version of the replay. A what-if or a second replay that it displaces is one Undo away. */
  measureAgainst(versus: State["versus"]): void {
    const changes = { versus, edits: [], focus: "base" as const };
    if (this.state.edits.length > 0 || this.state.versus) this.change(changes);
    else this.set(changes);
  }

  restore = (view: View) => this.change(requestOf(view));

  /** All changes made while a slider is held are one step. */
  holdSlider = (held: boolean) => void (this.drag = held ? { recorded: false } : null);

  undo = () => this.travel("undoable", "redoable");
  redo = () => this.travel("redoable", "undoable");

  private trying(fix: Edit[]): Partial<UndoStep> {
    const edits = fix.map(formatEdit);
    this.fixes.add(edits.join());
    return { edits, redecide: false, versus: null, focus: "other" };
  }

  /** `meant` are the edits that the user is changing by hand, so that no word of them is needed. */
  private change(changes: Partial<UndoStep>, meant: string[] = []): void {
    const [before, { undoable }] = [stepOf(this.state), this.state];
    const after = { ...before, ...changes };
    // A second click on Try is no step, and must not cost what could be redone.
    if (isSameStep(before, after)) return this.set({ picking: null });
    const continues = this.drag?.recorded;
    if (this.drag) this.drag.recorded = true;
    dismissError();
    if (!continues) withdrawUndo();
    this.set({
      ...changes,
      undoable: continues ? undoable : [...undoable, before],
      redoable: [],
      picking: null,
    });
    const lost = lossWords(before, after, this.fixes.has(before.edits.join()) ? before.edits : meant);
    if (lost) offerUndo(lost, this.undo);
  }

  private travel(from: "undoable" | "redoable", to: typeof from): void {
    const { state } = this;
    const step = state[from].at(-1);
    if (!step) return;
    withdrawUndo();
    this.set({ ...step, [from]: state[from].slice(0, -1), [to]: [...state[to], stepOf(state)] });
  }

  /** Keeps `other` true to the state. One fork at a time, then straight to the latest edits: a drag builds no queue. */
  private catchUp(): void {
    const { base, edits, versus, other, madeFrom } = this.state;
    if (edits.length === 0 && madeFrom) return this.set({ madeFrom: null });
    const wanted = versus?.replay ?? (madeFrom && this.whatIf);
    if (wanted !== other) {
      const comparison = wanted && (versus?.earlier ? compare(wanted, base) : compare(base, wanted));
      return this.set({ other: wanted, comparison });
    }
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
