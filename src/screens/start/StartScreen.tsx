import { Opener } from "./Opener.tsx";
import { Samples } from "./Samples.tsx";

export function StartScreen() {
  return (
    <main className="start">
      <div>
        <div className="stack">
          <h1>Find out why it jammed.</h1>
          <p className="lead muted">
            Signalbox is a replay debugger for Flatland and Gridlock. It re-simulates your episode bit for
            bit, so you can step through any tick, ask any train or van why it stands still, try a fix and
            share the moment.
          </p>
        </div>
        <Opener />
        <Samples />
      </div>
    </main>
  );
}
