// What a view of the table shows in place of its rows.
import { clearFilters, isScanned, useBatch } from "../../app/batch/table.ts";
import { Quoted } from "../../ui/labels.tsx";
import { PlayerName } from "./columns.tsx";

/** The rest are in the Player menu. */
const MOST_CHOICES = 12;

/** Says why there are no rows. */
export function NoMatch() {
  const state = useBatch();
  const { text, player, variant, status, entries } = state;
  if (!isScanned(state)) return <StillReading />;
  const filters = [text?.trim() && `“${text.trim()}”`, player, variant, status].filter(Boolean).join(", ");
  if (entries.size === 0) return <p className="empty muted">This list has no episodes in it.</p>;
  return (
    <div className="empty" role="status">
      <p>
        No episode matches <Quoted text={filters} />.
      </p>
      <button className="button" onClick={clearFilters}>
        Clear the filters
      </button>
    </div>
  );
}

export const StillReading = () => <p className="empty muted">Reading the episodes…</p>;

export const NothingCounts = () => (
  <p className="empty muted">
    None of these episodes counts here: that takes a whole, verified episode that is no what-if.
  </p>
);

export function PlayerQuestion(props: {
  title: string;
  text: string;
  players: string[];
  onChoose: (player: string) => void;
}) {
  return (
    <div className="empty" role="status">
      <h2>{props.title}</h2>
      <p className="muted">
        <Quoted text={props.text} />
      </p>
      <div className="row wrap">
        {props.players.slice(0, MOST_CHOICES).map((name) => (
          <button key={name} className="button" onClick={() => props.onChoose(name)}>
            <PlayerName name={name} />
          </button>
        ))}
      </div>
    </div>
  );
}
