import { isEqual, pick } from "es-toolkit";
import { compare } from "../../../engine/analysis/compare.ts";
import { formatEdit, parseEdit, type Edit } from "../../../engine/core/edit.ts";
import { turnStart } from "../../../engine/core/episode.ts";
import { messageOf } from "../../../engine/core/errors.ts";
import type { Fork } from "../../../engine/core/fork.ts";
import { replayFrom, type Replay } from "../../../engine/core/replay.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { dismissError, tell } from "../page.ts";
import type { View } from "../view.ts";
import { quickQueue } from "../worker/job-queue.ts";
import type { Parent } from "../worker/jobs.ts";
import type { Controller } from "./controller.ts";
import type { State, Step, Store } from "./state.ts";

type Wish = Pick<View, "edits" | "redecide">;

const wishOf = (view: Wish): Wish => pick(view, ["edits", "redecide"]);
const stepOf = (state: State): Step => pick(state, ["edits", "redecide", "versus", "layout", "focus"]);
const forkOf = ({ edits, redecide }: Wish): Fork => ({ edits: edits.map(parseEdit), redecide });

/** What the open replay is compared with: a what-if or a second replay. Every change of it can be undone. */
export class Editing {
  private readonly controller: Controller;
  private readonly set: Store["setState"];
  private readonly parent: Parent;
  /** The last what-if, and what it was made from, which during a drag is a little behind the state. */
  private made: { wish: Wish; replay: Replay } | null = null;
  private forking = false;
  private drag: { recorded: boolean } | null = null;

  constructor(controller: Controller, store: Store, parent: Parent) {
    this.controller = controller;
    this.set = store.setState;
    this.parent = parent;
    store.subscribe(() => this.catchUp());
  }

  private get state(): State {
    return this.controller.state;
  }

  /** What the what-if on screen was made from. */
  get fork(): Fork | null {
    return this.made && forkOf(this.made.wish);
  }

  setEdits = (edits: Edit[]) => this.change({ edits: edits.map(formatEdit), versus: null, focus: "other" });
  setRedecide = (redecide: boolean) => this.change({ redecide });
  stopComparing = () => this.change({ edits: [], versus: null });

  /** Adds an edit, in place of any to the same decision. */
  putEdit(edit: Edit): void {
    const others = this.state.edits
      .map(parseEdit)
      .filter(({ turn, subject }) => turn !== edit.turn || subject !== edit.subject);
    this.setEdits([...others, edit].sort((a, b) => a.turn - b.turn));
  }

  removeEdit = (text: string) => this.change({ edits: this.state.edits.filter((other) => other !== text) });

  /** Opens a fix as a comparison. It starts from where the fix does, unless the playhead is already past. */
  tryFix(edits: Edit[]): void {
    const { base, tick } = this.state;
    const firstTurn = Math.min(...edits.map((edit) => edit.turn));
    this.controller.playback.seek(Math.max(tick, turnStart(base.rules, base.episode, firstTurn)));
    this.change({ edits: edits.map(formatEdit), redecide: false, versus: null, focus: "other" });
  }

  compareWith = (versus: State["versus"]) =>
    this.change({ versus, edits: [], layout: "split", focus: "base" });
  /** For a second replay that was asked for together with the first, so that there is nothing to undo. */
  startWith = (versus: State["versus"]) => this.set({ versus, edits: [] });
  restore = (view: View) => void (isEqual(wishOf(view), wishOf(this.state)) || this.change(wishOf(view)));

  /** All changes made while a slider is held are one step. */
  holdSlider = (held: boolean) => void (this.drag = held ? { recorded: false } : null);

  undo = () => this.travel("undoable", "redoable");
  redo = () => this.travel("redoable", "undoable");

  private change(changes: Partial<Step>): void {
    const { undoable } = this.state;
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
    const { base, edits, versus, other } = this.state;
    if (edits.length === 0) this.made = null;
    const wanted = versus?.replay ?? this.made?.replay ?? null;
    if (wanted !== other) return this.set({ other: wanted, comparison: wanted && compare(base, wanted) });
    if (this.forking || edits.length === 0 || !base.scanned) return;
    if (!isEqual(this.made?.wish, wishOf(this.state))) void this.makeWhatIf(wishOf(this.state));
  }

  private async makeWhatIf(wish: Wish): Promise<void> {
    const { signal } = this.controller;
    const { base } = this.state;
    this.forking = true;
    try {
      const scanned = await quickQueue.run("fork", [this.parent, forkOf(wish)], { signal });
      const game = await gameNamed(base.game).rules();
      this.made = { wish, replay: replayFrom(game, scanned, { name: base.name, parent: base }) };
    } catch (error) {
      if (signal.aborted) return;
      if (isEqual(wish, wishOf(this.state))) {
        tell(messageOf(error), "error");
        this.set(this.made?.wish ?? { edits: [] });
      }
    }
    this.forking = false;
    this.catchUp();
  }
}
