import { useEffect, useState, type ComponentType } from "react";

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

/**
 * A component whose code loads when it is first shown. React's `lazy` would hold it back for 300 ms
 * behind a Suspense fallback, which is longer than the loading takes.
 */
export function onDemand(load: () => Promise<ComponentType>): ComponentType {
  let Loaded: ComponentType | undefined;
  return function OnDemand() {
    Loaded = useLoaded(load) ?? Loaded;
    return Loaded ? <Loaded /> : null;
  };
}
