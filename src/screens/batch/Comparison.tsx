import { attempt } from "es-toolkit";
import { ArrowLeftRight, FileArchive, FolderPlus } from "lucide-react";
import { useMemo } from "react";
import { messageOf } from "../../../engine/core/errors.ts";
import { WhichPlayer } from "../../../engine/report/rows/one-player.ts";
import { matchingSeeds } from "../../app/batch/rows.ts";
import { addToBatch } from "../../app/batch/open-table.ts";
import { compareSides, foldersAmong, chosenSides, type Sides } from "../../app/batch/sides.ts";
import { changeTable, isScanned, shortName, useBatch } from "../../app/batch/table.ts";
import { chooseFiles, chosenFile } from "../../app/intake/intake.ts";
import { IconButton, Segmented, Select } from "../../ui/controls.tsx";
import { Message } from "../../ui/labels.tsx";
import { NoMatch, PlayerQuestion, StillReading } from "./empty.tsx";
import { optionsFor } from "./Filters.tsx";
import { Verdict } from "./Verdict.tsx";

/** The field of the view that answers a question about one side. */
const PLAYER_FIELDS = {
  folders: { old: "oldVersion", new: "player" },
  players: { old: "oldPlayer", new: "newPlayer" },
};

export function Comparison() {
  const state = useBatch();
  const { entries } = state;
  const folders = useMemo(() => foldersAmong([...entries.keys()].map(shortName)), [entries]);
  // An interval that is watched while it fills will cross zero by chance, so none is shown before the end.
  if (!isScanned(state)) return <StillReading />;
  const sides = chosenSides(state, folders);
  return (
    <div className="stack batch-page">
      <SidePickers sides={sides} />
      {sides.old !== undefined && sides.new !== undefined ? (
        <Verdicts by={sides.by} old={sides.old} next={sides.new} />
      ) : (
        <p className="muted">
          {sides.by === "folders"
            ? "There is one folder here. Add the new policy's episodes, played on the same seeds, to set them against these."
            : "There is one player here, so there is nobody to compare with. Compare two folders instead."}
        </p>
      )}
      {sides.by === "folders" && <AddMore />}
    </div>
  );
}

function SidePickers({ sides: { by, choices, old, new: next } }: { sides: Sides }) {
  const choose = (old?: string, next?: string) =>
    changeTable(
      by === "folders"
        ? { by, oldFolder: old, newFolder: next, oldVersion: null }
        : { by, oldPlayer: old, newPlayer: next },
    );
  const picker = (label: string, value: string, onChange: (value: string) => void) => (
    <label>
      <span className="muted">{label}</span>
      <Select label={label} value={value} options={optionsFor(choices, value)} onChange={onChange} />
    </label>
  );
  return (
    <div className="sides">
      <Segmented
        label="What to compare"
        value={by}
        options={[
          ["folders", "Two folders"],
          ["players", "Two players"],
        ]}
        onChange={(chosen) => changeTable({ by: chosen })}
      />
      {old !== undefined && next !== undefined && (
        <div className="row">
          {picker("Old", old, (chosen) => choose(chosen, chosen === next ? old : next))}
          <IconButton icon={ArrowLeftRight} label="Swap old and new" onClick={() => choose(next, old)} />
          {picker("New", next, (chosen) => choose(chosen === old ? next : old, chosen))}
        </div>
      )}
    </div>
  );
}

function Verdicts({ by, old, next }: { by: Sides["by"]; old: string; next: string }) {
  const rows = useBatch(matchingSeeds);
  const isFiltered = useBatch((state) => state.rows.length > rows.length);
  const player = useBatch((state) => (by === "players" ? next : (state.player ?? undefined)));
  const oldPlayer = useBatch((state) => (by === "players" ? old : (state.oldVersion ?? undefined)));
  const [error, comparisons] = useMemo(
    () => attempt(() => compareSides(rows, by, [old, next], [oldPlayer, player])),
    [rows, by, old, next, oldPlayer, player],
  );
  if (rows.length === 0) return <NoMatch />;
  if (error instanceof WhichPlayer) {
    const choose = (name: string) => changeTable({ [PLAYER_FIELDS[by][error.side]]: name });
    return (
      <PlayerQuestion title="Which player?" text={error.problem} players={error.choices} onChoose={choose} />
    );
  }
  if (!comparisons) {
    return (
      <p className="callout warning-callout" role="status">
        <Message text={messageOf(error)} />
      </p>
    );
  }
  return (
    <>
      {isFiltered && <p className="muted">Only the seeds on which an episode matches the filters.</p>}
      {comparisons.map((comparison) => (
        <Verdict
          key={`${comparison.game} ${comparison.variant}`}
          comparison={comparison}
          players={[oldPlayer ?? player, player]}
        />
      ))}
    </>
  );
}

function AddMore() {
  const add = (files: File[]) => addToBatch(files.map(chosenFile));
  return (
    <div className="row wrap">
      <button className="button" onClick={() => chooseFiles("folder", add)}>
        <FolderPlus size={15} aria-hidden /> Add a folder
      </button>
      <button className="button" onClick={() => chooseFiles("many", add)}>
        <FileArchive size={15} aria-hidden /> Add an archive or files
      </button>
    </div>
  );
}
