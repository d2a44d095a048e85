import { attempt } from "es-toolkit";

const refused = new Map<string, string>();

/** `localStorage`, which a sandboxed frame may refuse. What it refuses lasts as long as the page. */
export const storage = {
  getItem: (key: string): string | null => refused.get(key) ?? attempt(() => localStorage.getItem(key))[1],
  setItem(key: string, value: string): void {
    const [error] = attempt(() => localStorage.setItem(key, value));
    if (error) refused.set(key, value);
    else refused.delete(key);
  },
};
