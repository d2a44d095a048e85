import type { ComponentType, ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { messageOf } from "../../engine/core/errors.ts";
import { useLoaded } from "./use-loaded.ts";

/** Keeps a crash to one part of the page. It tries again on request, or when `resetKey` changes. */
export function Guard({
  name,
  resetKey,
  children,
}: {
  name: string;
  resetKey?: unknown;
  children: ReactNode;
}) {
  return (
    <ErrorBoundary
      resetKeys={[resetKey]}
      fallbackRender={({ error, resetErrorBoundary }) => (
        <div className="crash" role="alert">
          <p>
            This {name} failed: {messageOf(error)}
          </p>
          <button className="button" onClick={() => resetErrorBoundary()}>
            Try again
          </button>
        </div>
      )}
    >
      {children}
    </ErrorBoundary>
  );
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
