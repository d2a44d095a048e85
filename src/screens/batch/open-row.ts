import type { Ref } from "../../../engine/text/prose.ts";
import { fromFile, fromSource, type Loader } from "../../app/opening/load.ts";
import { showReplay } from "../../app/opening/open.ts";
import { writeView } from "../../app/state/address.ts";
import { INITIAL_VIEW, type View } from "../../app/state/view.ts";
import { useBatch } from "./batch-store.ts";

function loaderOf(file: string): Loader {
  const from = useBatch.getState().entries.get(file)?.from ?? file;
  return typeof from === "string" ? fromSource({ replay: from }) : fromFile(from);
}

const paramsFor = (view: Partial<View>) => writeView({ ...INITIAL_VIEW, ...view });

export function openAt(file: string, { tick, ref }: { tick: number; ref: Ref | null }): void {
  void showReplay(loaderOf(file), { params: paramsFor({ tick, selection: ref, panel: "summary" }) });
}

export function openSideBySide([first, second]: string[]): void {
  const params = paramsFor({ layout: "split", focus: "base", panel: "what-if" });
  void showReplay(loaderOf(first), { params, versus: loaderOf(second) });
}
