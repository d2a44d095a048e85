import { sumBy } from "es-toolkit";
import { lostTicks, type LedgerRow } from "../../../../engine/core/findings.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { StackedBar, Swatch, type BarPart } from "../../../ui/charts.tsx";
import { Segmented } from "../../../ui/controls.tsx";
import { SeatLabel } from "../../../ui/labels.tsx";
import { ButtonTo } from "../Prose.tsx";
import { partsByCause, partsBySeat } from "./ledger-parts.ts";

function LedgerSplit() {
  const { choose } = useController();
  const bySeat = useSelect((state) => state.ledgerBySeat);
  return (
    <Segmented
      label="Split"
      value={bySeat}
      options={[
        [false, "By cause"],
        [true, "By seat waited on"],
      ]}
      onChange={(ledgerBySeat) => choose({ ledgerBySeat })}
    />
  );
}

/** Where every tick went: the user's rows first, then the dearest. The key has the figures of the row in hand, or else the user's, or all. */
export function LedgerDiagram() {
  const replay = useReplay();
  const you = useSelect(yourSeat);
  const bySeat = useSelect((state) => state.ledgerBySeat);
  const lost = (row: LedgerRow) => lostTicks(replay.rules.causes, row);
  const rows = replay.ledger.toSorted(
    (a, b) => Number(b.seat === you) - Number(a.seat === you) || lost(b) - lost(a),
  );
  const partsOf = (row: LedgerRow) =>
    bySeat ? partsBySeat(replay, row) : partsByCause(replay.rules.causes, row.causes);
  const longest = Math.max(1, ...rows.map((row) => row.total));
  const rowOf = (ref: string | null) => replay.ledger.find((row) => row.ref === ref);
  const inHand = useSelect(({ hover, selection }) => rowOf(hover) ?? rowOf(selection));
  const totals = addUp(rows.map(partsOf));
  const figures = inHand
    ? partsOf(inHand)
    : addUp(rows.filter(({ seat }) => you === null || seat === you).map(partsOf));

  return (
    <div className="ledger">
      <div className="ledger-head">
        <LedgerSplit />
        <dl className="ledger-key" data-testid="ledger-key">
          <div>
            <dt>
              <b>{inHand?.id ?? (you === null ? "All" : "Yours")}</b>, in {replay.rules.unitNoun}-ticks over
              the whole episode
            </dt>
            <dd>
              <b>{numeral(sumBy(figures, ({ value }) => value))}</b>
            </dd>
          </div>
          {figures
            .filter((_, index) => totals[index].value > 0)
            .map(({ label, value, fill }) => (
              <div key={label} className={value === 0 ? "muted" : undefined}>
                <dt>
                  <Swatch fill={fill} /> {label}
                </dt>
                <dd>{numeral(value)}</dd>
              </div>
            ))}
        </dl>
      </div>
      <ol className="ledger-rows" data-few={rows.length < 12 || undefined}>
        {rows.map((row) => (
          <li key={row.id}>
            <ButtonTo aria-current={row === inHand} to={{ ref: row.ref }}>
              <SeatLabel seat={row.seat}>{row.seat === you ? <b>{row.id}</b> : row.id}</SeatLabel>
              <StackedBar parts={partsOf(row)} whole={longest} />
              <span className="muted">{numeral(lost(row))} lost</span>
            </ButtonTo>
          </li>
        ))}
      </ol>
    </div>
  );
}

const addUp = (rows: BarPart[][]): BarPart[] =>
  (rows[0] ?? []).map((part, index) => ({ ...part, value: sumBy(rows, (parts) => parts[index].value) }));
