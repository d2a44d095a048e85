import { useEffect, useState } from "react";
import { useController } from "../../../app/hooks.ts";
import type { LegendEntry } from "../../../board/types.ts";

const SWATCH = { width: 52, height: 28 };

/** The board draws the swatches, so they are its own marks at its own size. */
export function Legend() {
  const { boards } = useController();
  const [entries, setEntries] = useState<LegendEntry[]>([]);
  useEffect(() => {
    const open = new AbortController();
    [...boards.attached.keys()][0]?.watchLegend(SWATCH, setEntries, open.signal);
    return () => open.abort();
  }, [boards]);

  return (
    <div className="stack tight">
      <h2 className="eyebrow">Legend</h2>
      <ul className="legend">
        {entries.map(({ label, swatch }) => (
          <li key={label}>
            <canvas
              ref={(canvas) => canvas?.getContext("2d")?.drawImage(swatch, 0, 0)}
              width={swatch.width}
              height={swatch.height}
              style={SWATCH}
              aria-hidden
            />
            {label}
          </li>
        ))}
        <li>
          <span className="what-if-swatch" style={SWATCH} />A what-if, not what happened
        </li>
      </ul>
    </div>
  );
}
