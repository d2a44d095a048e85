import { useMemo, useState } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { goTo } from "../../../app/playback/transport.ts";
import { focusPanel } from "../../../ui/focus.ts";
import { leadsTo } from "../../../ui/Prose.tsx";
import { findByName } from "./find-by-name.ts";

const MOST_MATCHES = 8;

export function Finder({ replay }: { replay: Replay }) {
  const [query, setQuery] = useState("");
  const typing = query.trim() !== "";
  const directory = useMemo(() => (typing ? replay.explainer.directory() : []), [replay, typing]);
  const matches = findByName(directory, query).slice(0, MOST_MATCHES);
  const choose = (ref: string) => {
    goTo({ ref });
    setQuery("");
    focusPanel();
  };

  return (
    <search className="stack tight">
      <input
        id="finder"
        type="search"
        autoComplete="off"
        aria-label="Find by name"
        placeholder={`Find a ${replay.rules.unitNoun} or a place`}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && matches[0] && choose(matches[0].ref)}
      />
      {typing && (
        <ul className="matches">
          {matches.map(({ ref, label, kind }) => (
            <li key={ref}>
              <button {...leadsTo({ ref })} onClick={() => choose(ref)}>
                {label} <span className="muted">{kind}</span>
              </button>
            </li>
          ))}
          {matches.length === 0 && <li className="muted">Nothing here has that name.</li>}
        </ul>
      )}
    </search>
  );
}
