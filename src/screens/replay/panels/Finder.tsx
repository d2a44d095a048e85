import { useMemo, useState } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController } from "../../../app/hooks.ts";
import { focusPanel } from "../../../ui/dom.ts";
import { ButtonTo } from "../Prose.tsx";
import { findByName } from "./find-by-name.ts";

const MOST_MATCHES = 8;

export function Finder({ replay }: { replay: Replay }) {
  const { goTo } = useController();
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
              <ButtonTo className="item" to={{ ref }} onClick={() => choose(ref)}>
                {label} <span className="muted">{kind}</span>
              </ButtonTo>
            </li>
          ))}
          {matches.length === 0 && <li className="muted">Nothing here has that name.</li>}
        </ul>
      )}
    </search>
  );
}
