import { createContext, use, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import type { Replay } from "../../engine/core/replay.ts";
import type { Controller } from "./replay/controller.ts";
import { logOf } from "./replay/logs.ts";
import { focused, type State } from "./replay/state.ts";
import type { JobName } from "../../engine/jobs/jobs.ts";
import type { Task } from "./worker/task.ts";

export const ControllerContext = createContext<Controller | null>(null);

export function useController(): Controller {
  const controller = use(ControllerContext);
  if (!controller) throw new Error("No replay is open.");
  return controller;
}

/** A part of the open replay's state. `select` must not build a new object. */
export function useSelect<T>(select: (state: State) => T): T {
  const controller = useController();
  return useSyncExternalStore(controller.subscribe, () => select(controller.state));
}

/** The replay that the panels describe. It grows in place, so its user is rendered again as the scan goes on. */
export function useReplay(): Replay {
  useSelect((state) => state.scanning);
  return useSelect(focused);
}

/** The first picture is up and the scan has ended, so the replay's analysis may be shown. */
export const useReady = (): boolean => useSelect((state) => state.drawn && focused(state).scanned);

/** What the user's policy said in a replay, or null if it has no log. */
export const useLog = (replay: Replay) => useSelect((state) => logOf(state, replay));

/** What may be shown of a replay at the panels' tick. Read it while rendering, and keep nothing. */
export function useViewOf(replay: Replay, ours = false) {
  const tick = useSelect((state) => state.panelTick);
  return useController().viewAt(replay, tick, "panels", ours);
}

export const useTask = <Name extends JobName>(task: Task<Name>) => useStore(task.store);
