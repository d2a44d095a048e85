import { debounce } from "es-toolkit";
import { replaceAddress } from "../../app/state/history.ts";
import { getState } from "../../app/state/store.ts";
import { EMPTY_BATCH, STATUSES, TABS, useBatch, type BatchState } from "./batch-store.ts";

const KEYS = ["tab", "text", "player", "variant", "status"] as const;
const QUIET_MS = 200;

export function readTableView(params: URLSearchParams): Pick<BatchState, (typeof KEYS)[number]> {
  return {
    tab: TABS.find((tab) => tab === params.get("tab")) ?? EMPTY_BATCH.tab,
    text: params.get("text") ?? "",
    player: params.get("player"),
    variant: params.get("variant"),
    status: STATUSES.find((status) => status === params.get("status")) ?? null,
  };
}

/** Keeps the table's tab and filters in the address, until the function that it returns is called. */
export function mirrorTableInAddress(): () => void {
  const write = debounce(() => {
    const state = useBatch.getState();
    const { screen, loading } = getState();
    const named = new URLSearchParams(location.hash.slice(1)).get("batch");
    if (screen !== "batch" || loading || named === null || named !== state.address) return;
    const changed = KEYS.filter((key) => state[key] !== EMPTY_BATCH[key]).map((key) => [
      key,
      String(state[key]),
    ]);
    replaceAddress(new URLSearchParams([["batch", named], ...changed]));
  }, QUIET_MS);
  return useBatch.subscribe((state, previous) => KEYS.some((key) => state[key] !== previous[key]) && write());
}
