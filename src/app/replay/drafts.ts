import { attempt } from "es-toolkit";
import { create } from "zustand";

type Drafts = Record<string, string | undefined>;

const STORAGE_KEY = "signalbox.drafts";

/** Replies that were typed or pasted. They last as long as the browser's tab, and are never shared. */
export const useDrafts = create<Drafts>(
  // A sandboxed frame may refuse storage.
  () => attempt(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}") as Drafts)[1] ?? {},
);

useDrafts.subscribe((drafts) => attempt(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(drafts))));

export const keepDraft = (key: string, text: string | undefined) => useDrafts.setState({ [key]: text });
