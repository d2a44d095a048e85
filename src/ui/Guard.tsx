import type { ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { messageOf } from "../../engine/core/errors.ts";

interface GuardProps {
  name: string;
  resetKey?: unknown;
  onCrash?: (message: string) => void;
  children: ReactNode;
}

/** Keeps a crash to one part of the page. It tries again on request, or when `resetKey` changes. */
export function Guard({ name, resetKey, onCrash, children }: GuardProps) {
  return (
    <ErrorBoundary
      resetKeys={[resetKey]}
      onError={(error) => onCrash?.(messageOf(error))}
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
