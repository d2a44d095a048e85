import { clamp } from "es-toolkit";
import { messageOf } from "../../../engine/core/errors.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { doubtAbout } from "../../../engine/core/trust.ts";
import type { Ref } from "../../../engine/text/prose.ts";
import type { Board } from "../../board/board.ts";
import type { GameArt } from "../../board/scene.ts";
import type { Camera, Picture } from "../../board/types.ts";
import { currentPalette } from "../../ui/theme/preferences.ts";
import { reportDrawn, reportError } from "../host.ts";
import { tell } from "../page.ts";
import type { View } from "../../../engine/input/view.ts";
import { annotationsOn } from "./annotations.ts";
import type { Controller } from "./controller.ts";
import { focused, layoutOf, unfocused, type Direction, type State, type Store } from "./state.ts";

const ZOOM_STEP = 1.5;
const NO_SPOTS: Picture["spots"] = [];

export const layersOn = (art: GameArt, layers: View["layers"]): string[] =>
  layers ?? art.layers.filter((layer) => layer.initial).map((layer) => layer.id);

/** The replay on the first board shows whichever is in focus, unless there is a second board. */
export function replayOn(state: State, side: View["focus"]): Replay {
  return focused(layoutOf(state) === "split" ? { ...state, focus: side } : state);
}

/** The one or two boards on screen, and their camera. They are painted from the state, without React. */
export class Boards {
  readonly attached = new Map<Board, View["focus"]>();
  private readonly controller: Controller;
  private readonly store: Store;

  constructor(controller: Controller, store: Store) {
    this.controller = controller;
    this.store = store;
    // The first picture is not left to the frame loop, since a frame that is off screen may get no animation frames.
    store.subscribe(
      (state, previous) => state.drawn || state.scanning === previous.scanning || this.paint(null),
    );
  }

  attach(board: Board, side: View["focus"]): () => void {
    this.attached.set(board, side);
    this.paint(null);
    return () => this.attached.delete(board);
  }

  /** `fraction` is how far the clock is past the tick, or null when paused. */
  paint(fraction: number | null): void {
    const { state } = this.controller;
    try {
      for (const [board, side] of this.attached) {
        board.setCamera(state.camera);
        const replay = replayOn(state, side);
        board.draw({
          ...this.pictureOf(replay, state.tick, fraction),
          annotations: annotationsOn(state, replay),
        });
        if (state.drawn || !(state.base.scanned || state.base.canDraw(state.tick))) continue;
        reportDrawn();
        // In a task of its own, so that the picture reaches the screen first.
        setTimeout(() => this.store.setState({ drawn: true }));
      }
    } catch (error) {
      this.fail(error);
    }
  }

  pictureOf(replay: Replay, tick: number, fraction: number | null): Picture {
    const { controller } = this;
    const { state } = controller;
    const { ours, selection, hover, follow } = state;
    const behind = layoutOf(state) === "ghosts" ? unfocused(state) : null;
    const ghost = behind && controller.viewAt(behind, tick, "board");
    // Gliding towards the next tick would show a state that is not there, or not to be trusted.
    const still = tick >= (ours ? replay.ticks : replay.trustedThrough);
    return {
      replay,
      findings: replay.scanned ? replay.findings : null,
      subject: controller.viewAt(replay, tick, "board", ours),
      fraction: still ? null : fraction,
      ghost: ghost?.kind === "simulated" ? ghost.simulation : null,
      selection,
      queue: controller.queueWalk.heldIn(replay, { ...state, tick }),
      hover,
      follow,
      layers: layersOn(controller.art, state.layers),
      spots: state.picking?.spots ?? NO_SPOTS,
      palette: currentPalette(),
    };
  }

  /** What a board is showing, in words, if no check vouches for it. */
  doubtOn(replay: Replay): string | null {
    const { tick, ours } = this.controller.state;
    return doubtAbout(replay, tick, this.controller.viewAt(replay, tick, "board", ours));
  }

  /** The panels still work without a board. */
  fail = (error: unknown): void => {
    const message = `The board could not be drawn: ${messageOf(error)}`;
    tell(message, "error");
    reportError(message);
    if (!this.controller.state.drawn || this.controller.state.playing)
      this.store.setState({ drawn: true, playing: false });
  };

  reveal(ref: Ref): void {
    for (const board of this.attached.keys()) board.reveal(ref);
  }

  moveCamera = (camera: Camera | null, cause: "pan" | "zoom") =>
    this.store.setState(({ follow }) => ({ camera, follow: follow && cause !== "pan" }));

  fit = () => this.moveCamera(null, "pan");
  toggleFollow = () => this.store.setState(({ follow }) => ({ follow: !follow }));
  /** The boards share a camera, so the first takes the other with it. */
  zoom = (direction: Direction) => [...this.attached.keys()][0]?.zoomBy(ZOOM_STEP ** direction);

  /** Moves the view by a fifth of what it shows. At fit there is nowhere to go. */
  pan(right: number, down: number): void {
    const { camera } = this.controller.state;
    if (!camera) return;
    const moved = (from: number, steps: number) => clamp(from + steps / (5 * camera.zoom), 0, 1);
    this.moveCamera({ ...camera, x: moved(camera.x, right), y: moved(camera.y, down) }, "pan");
  }
}
