import { groupBy } from "es-toolkit";
import { Crosshair } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { turnStart } from "../../../../engine/core/episode.ts";
import { formatEdit, parseEdit, type Edit } from "../../../../engine/core/edit.ts";
import type { Choice, Control } from "../../../../engine/core/experiments.ts";
import { SeatPicker, useSeat } from "../panels/SeatPicker.tsx";
import { TurnStepper, useTurn } from "../panels/TurnStepper.tsx";
import { getState, setState, useStore } from "../../../app/state/store.ts";
import { Segmented } from "../../../ui/controls.tsx";
import { leadsTo } from "../../../ui/Prose.tsx";
import { setEdits } from "./editing.ts";
import type { WhatIfProps } from "./types.ts";

/** One seat's decisions at the playhead's turn. Changing any makes, or changes, the what-if. */
export function Editor({ recording, experiments }: WhatIfProps) {
  const turn = useTurn(recording);
  const [seat, setSeat] = useSeat(recording);
  const [preferLasting, setPreferLasting] = useState(false);
  const episode = useStore(({ other }) => other?.timeline.episode ?? recording.episode);
  const pastTheEnd = useStore((state) => state.panelTick > recording.ticks);
  const edits = useStore((state) => state.edits).map(parseEdit);
  const start = turnStart(recording.rules, recording.episode, turn);
  const allowed = start <= recording.trustedThrough && start < recording.ticks;
  const controls = useMemo(
    () => (allowed ? experiments.controls(episode, turn, seat) : []),
    [experiments, episode, turn, seat, allowed],
  );
  useEffect(() => () => setState({ picking: null }), [turn, seat]);

  const editOf = ({ subject }: Control) =>
    edits.find((edit) => edit.turn === turn && edit.subject === subject);
  const handover = controls.at(-1);
  const ownEdits = controls.slice(0, -1).flatMap((control) => editOf(control) ?? []);
  const lasting = ownEdits.at(0)?.lasting ?? preferLasting;
  const setLasting = (chosen: boolean) => {
    setPreferLasting(chosen);
    if (ownEdits.length === 0) return;
    setEdits(edits.map((edit) => formatEdit(ownEdits.includes(edit) ? { ...edit, lasting: chosen } : edit)));
  };
  return (
    <section>
      <TurnStepper replay={recording} />
      <SeatPicker replay={recording} seat={seat} onChange={setSeat} />
      {!allowed && (
        <p className="muted">
          A what-if can start only from a turn that was played and did not fail its check.
        </p>
      )}
      {pastTheEnd && <p className="muted">The recording ended here. After it, the last decisions stand.</p>}
      <div className="controls">
        {controls.map((control) => (
          <ControlRow
            key={control.subject}
            control={control}
            edited={editOf(control)?.value}
            onChange={(value) =>
              putEdit(
                { turn, lasting: lasting || control === handover, subject: control.subject, value },
                control,
              )
            }
          />
        ))}
      </div>
      <div className="row spread wrap">
        <span className="muted">A change lasts</span>
        <Segmented
          label="A change lasts"
          value={lasting}
          options={[
            [false, "This turn"],
            [true, "From then on"],
          ]}
          onChange={setLasting}
        />
      </div>
    </section>
  );
}

/** Adds an edit, in place of any to the same decision. */
function putEdit(edit: Edit, control: Control): void {
  const others = getState()
    .edits.map(parseEdit)
    .filter(({ turn, subject }) => turn !== edit.turn || subject !== edit.subject);
  const dragged = control.input.kind === "range" ? `${edit.turn}:${edit.subject}` : null;
  setEdits([...others, edit].sort((a, b) => a.turn - b.turn).map(formatEdit), dragged);
}

interface ControlProps {
  control: Control;
  edited: string | undefined;
  onChange: (value: string) => void;
}

function ControlRow({ control, edited, onChange }: ControlProps) {
  const { subject, label, ref, input } = control;
  const value = edited ?? control.value;
  const selected = useStore((state) => ref !== null && state.selection === ref);
  const { onPointerEnter, onPointerLeave } = leadsTo({ ref: ref ?? undefined });
  const field = {
    id: `control-${subject}`,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div
      data-edited={edited !== undefined || undefined}
      data-selected={selected || undefined}
      {...{ onPointerEnter, onPointerLeave }}
    >
      <label htmlFor={field.id}>{label}</label>
      {input.kind === "range" ? (
        <>
          <input type="range" min={input.min} max={input.max} {...field} />
          <output htmlFor={field.id}>{value}</output>
        </>
      ) : (
        <>
          <select {...field}>
            <Options options={input.options} />
          </select>
          <BoardPickers label={label} options={input.options} onChange={onChange} />
        </>
      )}
    </div>
  );
}

const byGroup = (options: Choice[]) => Object.entries(groupBy(options, (option) => option.group ?? ""));

function Options({ options }: { options: Choice[] }) {
  return byGroup(options).map(([group, choices]) => {
    const items = choices.map(({ value, label }) => (
      <option key={value} value={value}>
        {`${group} ${label}`.trim()}
      </option>
    ));
    return group === "" ? (
      items
    ) : (
      <optgroup key={group} label={group}>
        {items}
      </optgroup>
    );
  });
}

/** One button for each kind of choice that can be made by clicking the board. */
function BoardPickers(props: { label: string; options: Choice[]; onChange: (value: string) => void }) {
  const groups = byGroup(props.options.filter((option) => option.place));
  const pick = (group: string, choices: Choice[]) =>
    setState({
      picking: {
        prompt: `${props.label}: ${group.toLowerCase()}… Click a ringed place.`,
        spots: choices.flatMap(({ place }) => (place ? { ref: place, heat: null } : [])),
        answer(place) {
          const choice = choices.find((candidate) => candidate.place === place);
          if (choice) props.onChange(choice.value);
        },
      },
    });
  return (
    <span className="row none">
      {groups.map(([group, choices]) => (
        <button
          key={group}
          className="icon-button muted"
          aria-label={`${props.label}: ${group}, chosen on the board`}
          title={`${group}: choose on the board`}
          onClick={() => pick(group, choices)}
        >
          <Crosshair size={14} className={groups.length > 1 ? "wide-only" : undefined} aria-hidden />
          {groups.length > 1 && group.split(" ")[0]}
        </button>
      ))}
    </span>
  );
}
