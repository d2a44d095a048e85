import { fromSource } from "../../app/opening/load.ts";
import { showReplay } from "../../app/opening/open.ts";
import { embeddedJson } from "../../app/opening/embedded.ts";
import { setState } from "../../app/state/store.ts";
import SAMPLES from "./samples.json" with { type: "json" };

function open(name: string): void {
  setState({ dialog: null });
  void showReplay(fromSource({ replay: `samples/${name}.replay.gz` }));
}

export function Samples() {
  // An exported page is one file, with no samples beside it.
  if (embeddedJson || location.protocol === "file:") return null;
  return (
    <section className="stack">
      <h2 className="eyebrow">Or try a sample</h2>
      <div className="samples">
        {SAMPLES.map(({ name, title, detail }) => (
          <button key={name} onClick={() => open(name)}>
            <picture>
              <source srcSet={`thumbnails/${name}-light.webp`} media="(prefers-color-scheme: light)" />
              <img src={`thumbnails/${name}-dark.webp`} alt="" width={480} height={270} />
            </picture>
            <b>{title}</b>
            <span className="muted">{detail}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
