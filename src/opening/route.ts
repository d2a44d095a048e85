import { isEqual } from "es-toolkit";
import { addressParams, readSource, readView } from "../state/address.ts";
import { pushAddress, releaseAddress } from "../state/history.ts";
import { clockEnd, getState, setState } from "../state/store.ts";
import { embeddedJson } from "../share/template.ts";
import { fromSource, type Loader } from "./load.ts";
import { closeReplay, openReplay } from "./open.ts";

/** Shows whatever the address names: at the start, and after Back, Forward or a typed change. */
export async function followAddress(): Promise<void> {
  releaseAddress();
  const params = addressParams(location);
  const source = readSource(params, "base") ?? (embeddedJson ? {} : null);
  const batch = params.get("batch");
  const state = getState();

  if (batch) {
    closeReplay("batch");
    await (await import("../batch/scanning.ts")).showBatchAt(batch);
  } else if (!source) {
    closeReplay("start");
  } else if (isEqual([source, readSource(params, "versus")], [state.source, state.versus])) {
    const view = readView(params);
    setState({ ...view, tick: Math.min(view.tick, clockEnd(state)), playing: false });
  } else if (embeddedJson && isEqual(source, {})) {
    await openEmbedded(embeddedJson, params);
  } else {
    await openReplay(fromSource(source), { params, newEntry: false });
  }
}

/** An exported page opens at the moment it was made, unless its address says otherwise. */
function openEmbedded(json: string, params: URLSearchParams): Promise<void> {
  const loader: Loader = async () => {
    setState({ loading: { name: "the replay", received: 0, total: null } });
    const embedded = await (await import("../../engine/link/embedded.ts")).readEmbedded(json);
    if (!embedded) throw new Error("This page holds no replay.");
    if (!params.has("t")) for (const [key, value] of embedded.params) params.append(key, value);
    return { name: "Exported replay", source: {}, game: embedded.game, episode: embedded.episode };
  };
  return openReplay(loader, { params, newEntry: false });
}

export function goHome(): void {
  pushAddress();
  void followAddress();
}
