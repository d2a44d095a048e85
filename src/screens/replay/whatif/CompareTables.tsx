import { Fragment } from "react";
import type { BeforeAfter } from "../../../../engine/analysis/compare.ts";
import { numeral, quote, type Prose, type Ref } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { chooseFiles } from "../../../app/intake/intake.ts";
import { fromFile } from "../../../app/opening/load.ts";
import { openVersus } from "../../../app/opening/open.ts";
import { sideName, sidesOf, type State } from "../../../app/replay/state.ts";
import { Delta, Quoted } from "../../../ui/labels.tsx";
import { LinkTo, Text } from "../Prose.tsx";
import { Differences } from "./Differences.tsx";

export function CompareTables() {
  const { editing, showFirstDifference } = useController();
  const compareWith = (second: State["versus"]) => {
    editing.compareWith(second);
    showFirstDifference();
  };
  const comparison = useSelect((state) => state.comparison);
  const base = useSelect((state) => state.base);
  const versus = useSelect((state) => (state.versus?.earlier ? null : state.versus?.replay));
  // Between unlike episodes, a change is neither good nor bad.
  const gain = comparison?.likeForLike ? 1 : 0;
  return (
    <>
      {versus && (
        <p className="muted">
          First is <Quoted text={base.name} />; second is <Quoted text={versus.name} />.
        </p>
      )}
      {comparison && comparison.caveats.length > 0 && (
        <p className="callout warning-callout">{comparison.caveats.join(" ")}</p>
      )}
      {comparison ? (
        <>
          {comparison.likeForLike && <Differences comparison={comparison} />}
          <Table title={comparison.measure} rows={comparison.seats} better={() => gain} />
          <Table title="Ticks lost" rows={comparison.units} better={() => -gain} />
          <Table title="Ticks by cause" rows={comparison.causes} better={({ lost }) => (lost ? -gain : 0)} />
        </>
      ) : (
        <p className="muted">
          Change a decision or try a fix to see what it changes, or choose a second replay.
        </p>
      )}
      <section>
        <button
          className="button"
          onClick={() => chooseFiles("one", ([file]) => openVersus(fromFile(file), compareWith))}
        >
          Compare with another replay…
        </button>
      </section>
    </>
  );
}

type Row = BeforeAfter & { ref?: Ref; fates?: [Prose, Prose]; players?: [string, string] };

function Table<R extends Row>(props: { title: string; rows: R[]; better: (row: R) => number }) {
  const { title, rows, better } = props;
  const first = useSelect((state) => sideName(state, sidesOf(state)[0]));
  const second = useSelect((state) => sideName(state, sidesOf(state)[1]));
  if (rows.length === 0) return null;
  return (
    <table className="data-table changes">
      <thead>
        <tr>
          <th>{title}</th>
          <th className="number">{first}</th>
          <th className="number">{second}</th>
          <th className="number">Change</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Fragment key={row.label}>
            <tr>
              <td>{row.ref ? <LinkTo to={{ ref: row.ref }}>{row.label}</LinkTo> : row.label}</td>
              <td className="number muted">{numeral(row.before)}</td>
              <td className="number">{numeral(row.after)}</td>
              <td className="number">
                <Delta value={row.after - row.before} better={better(row)} />
              </td>
            </tr>
            {row.players && <Remark sides={row.players.map((name) => [quote(name || "unnamed")])} />}
            {row.fates && <Remark sides={row.fates} />}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

/** A line under a row, from before to after. */
const Remark = ({ sides: [before, after] }: { sides: Prose[] }) => (
  <tr className="fates">
    <td colSpan={4}>
      <Text prose={[...before, " → ", ...after]} inert />
    </td>
  </tr>
);
