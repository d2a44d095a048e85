import { useEffect, useState } from "react";

/** The result of `load`, or undefined until it comes. Keep `load` stable. A failure reaches the nearest guard. */
export function useLoaded<T>(load: () => Promise<T>): T | undefined {
  const [outcome, setOutcome] = useState<{ load: typeof load; value?: T; error?: Error }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setOutcome({ load, value }),
      (error: Error) => wanted && setOutcome({ load, error }),
    );
    return () => void (wanted = false);
  }, [load]);
  if (outcome?.load !== load) return undefined;
  if (outcome.error) throw outcome.error;
  return outcome.value;
}
