import { Fragment } from "react";
import { numeral, type Prose, type Ref } from "../../../../engine/text/prose.ts";
import { PARTIAL_COMPARISON, type BeforeAfter } from "../../../../engine/analysis/compare.ts";
import { chooseFiles } from "../../../app/opening/intake.ts";
import { fromFile } from "../../../app/opening/load.ts";
import { openVersus } from "../../../app/opening/open.ts";
import { sideNames, useStore } from "../../../app/state/store.ts";
import { LinkTo, Quoted, Text } from "../../../ui/Prose.tsx";
import { useComparison } from "./comparison.ts";
import { Delta } from "./Delta.tsx";

export function CompareTables() {
  const comparison = useComparison();
  const base = useStore((state) => state.base);
  const other = useStore((state) => state.other);
  const versus = useStore((state) => state.versus !== null);
  return (
    <>
      {versus && base && other && (
        <p className="muted">
          First is <Quoted text={base.name} />; second is <Quoted text={other.name} />.
        </p>
      )}
      {comparison?.partial && <p className="callout warning-callout">{PARTIAL_COMPARISON}</p>}
      {comparison ? (
        <>
          <Table title="Score" rows={comparison.seats} better={() => 1} />
          <Table title="Ticks lost" rows={comparison.units} better={() => -1} />
          <Table title="Ticks by cause" rows={comparison.causes} better={({ lost }) => (lost ? -1 : 0)} />
        </>
      ) : (
        <p className="muted">
          BeforeAfter a decision or try a fix to see what it changes, or choose a second replay.
        </p>
      )}
      <section>
        <button className="button" onClick={() => chooseFiles("one", ([file]) => openVersus(fromFile(file)))}>
          Compare with another replay…
        </button>
      </section>
    </>
  );
}

type Row = BeforeAfter & { ref?: Ref; fates?: [Prose, Prose] };

function Table<R extends Row>({
  title,
  rows,
  better,
}: {
  title: string;
  rows: R[];
  better: (row: R) => number;
}) {
  const [first, second] = useStore(sideNames);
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
            {row.fates && (
              <tr className="fates">
                <td colSpan={4}>
                  <Text prose={row.fates[0]} inert /> → <Text prose={row.fates[1]} inert />
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}
