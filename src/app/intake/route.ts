import { isEqual } from "es-toolkit";
import { addressParams, checkNotCut } from "../../../engine/input/address.ts";
import { LIVE } from "../../../engine/input/live.ts";
import { pushAddress, readSource, replaceAddress } from "../address.ts";
import { page, showScreen } from "../page.ts";
import { readView } from "../../../engine/input/view.ts";
import { embeddedJson } from "../host.ts";
import { fromEmbedded, fromSource } from "../opening/load.ts";
import { cancelOpening, failToOpen, showReplay } from "../opening/open.ts";

/** Shows whatever the address names: at the start, and after Back, Forward or a typed change. */
export async function followAddress(): Promise<void> {
  cancelOpening();
  try {
    await showAddressed(addressParams(location));
  } catch (error) {
    showScreen("start");
    failToOpen("the link", error);
  }
}

async function showAddressed(params: URLSearchParams): Promise<void> {
  const source = readSource(params, "base") ?? (embeddedJson ? {} : null);
  const batch = params.get("batch");
  const { controller } = page();
  const shown = [controller?.state.source, controller?.state.versus?.source ?? null];

  if (batch) {
    showScreen(null);
    await (await import("../batch/open-table.ts")).showBatchAt(batch, params);
  } else if (!source && params.has(LIVE)) {
    (await import("./live.ts")).followLive(readView(params));
  } else if (!source) {
    checkNotCut(location);
    showScreen("start");
  } else if (isEqual([source, readSource(params, "versus")], shown)) {
    controller?.restore(readView(params));
  } else {
    const loader =
      embeddedJson && isEqual(source, {}) ? fromEmbedded(embeddedJson, params) : fromSource(source);
    await showReplay(loader, { params, addressed: true });
  }
}

export function goToTable(fragment: string): void {
  pushAddress();
  replaceAddress(new URLSearchParams(fragment));
  void followAddress();
}

export function goHome(): void {
  pushAddress();
  void followAddress();
}
