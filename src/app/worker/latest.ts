import { messageOf } from "../../../engine/core/errors.ts";

/** Runs one task of a kind at a time: starting another stops the last, whose outcome is then dropped. */
export function latestOnly(onError: (message: string) => void) {
  let current: AbortController | undefined;
  return {
    async run(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
      current?.abort();
      const { signal } = (current = new AbortController());
      try {
        await task(signal);
      } catch (error) {
        if (!signal.aborted) onError(messageOf(error));
      }
    },
    stop: (): void => current?.abort(),
  };
}
