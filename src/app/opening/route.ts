import { isEqual } from "es-toolkit";
import { addressParams } from "../../../engine/input/address.ts";
import { readSource, readView } from "../state/address.ts";
import { claimAddress, pushAddress, releaseAddress } from "../state/history.ts";
import { getState, setState } from "../state/store.ts";
import { embeddedJson } from "./embedded.ts";
import { fromSource, type Loader } from "./load.ts";
import { cancelOpening, closeReplay, showReplay } from "./open.ts";

/** Shows whatever the address names: at the start, and after Back, Forward or a typed change. */
export async function followAddress(): Promise<void> {
  releaseAddress();
  cancelOpening();
  const params = addressParams(location);
  const source = readSource(params, "base") ?? (embeddedJson ? {} : null);
  const batch = params.get("batch");
  const state = getState();

  if (batch) {
    closeReplay("batch");
    await (await import("../../screens/batch/scanning.ts")).showBatchAt(batch, params);
  } else if (!source) {
    closeReplay("start");
  } else if (isEqual([source, readSource(params, "versus")], [state.source, state.versus])) {
    claimAddress();
    setState({ ...readView(params), playing: false });
  } else if (embeddedJson && isEqual(source, {})) {
    await openEmbedded(embeddedJson, params);
  } else {
    await showReplay(fromSource(source), { params, newEntry: false });
  }
}

/** An exported page opens at the moment it was made, unless its address says otherwise. */
function openEmbedded(json: string, params: URLSearchParams): Promise<void> {
  const loader: Loader = async () => {
    setState({ loading: { name: "the replay", received: 0, total: null } });
    const embedded = await (await import("../../../engine/link/embedded.ts")).readEmbedded(json);
    if (!embedded) throw new Error("This page holds no replay.");
    if (!params.has("t")) for (const [key, value] of embedded.params) params.append(key, value);
    return { name: "Exported replay", source: {}, game: embedded.game, episode: embedded.episode };
  };
  return showReplay(loader, { params, newEntry: false });
}

export function goHome(): void {
  pushAddress();
  void followAddress();
}
