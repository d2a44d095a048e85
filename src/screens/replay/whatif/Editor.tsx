import { groupBy } from "es-toolkit";
import { Crosshair } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { parseEdit } from "../../../../engine/core/edit.ts";
import type { Choice, Control, Experiments } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { Segmented } from "../../../ui/controls.tsx";
import { whileHeld } from "../../../ui/dom.ts";
import { useLighting } from "../Prose.tsx";
import { SeatPicker, TurnStepper, useTurn } from "../panels/pickers.tsx";

/** One seat's decisions at the playhead's turn. Changing any makes, or changes, the what-if. */
export function Editor({ base, experiments }: { base: Replay; experiments: Experiments }) {
  const { editing, stopPicking } = useController();
  const turn = useTurn(base);
  const seat = useSelect((state) => state.turnSeat);
  const [preferLasting, setPreferLasting] = useState(false);
  const episode = useSelect(({ other, versus }) => (versus ? base : (other ?? base)).episode);
  const pastTheEnd = useSelect((state) => state.panelTick > base.ticks);
  const edits = useSelect((state) => state.edits).map(parseEdit);
  const allowed = base.canForkAt(turn);
  const controls = useMemo(
    () => (allowed ? experiments.controls(episode, turn, seat) : []),
    [experiments, episode, turn, seat, allowed],
  );
  useEffect(() => stopPicking, [stopPicking, turn, seat]);

  const editOf = ({ subject }: Control) =>
    edits.find((edit) => edit.turn === turn && edit.subject === subject);
  const handover = controls.at(-1);
  const ownEdits = controls.slice(0, -1).flatMap((control) => editOf(control) ?? []);
  const lasting = ownEdits.at(0)?.lasting ?? preferLasting;
  const setLasting = (chosen: boolean) => {
    setPreferLasting(chosen);
    if (ownEdits.length === 0) return;
    editing.setEdits(edits.map((edit) => (ownEdits.includes(edit) ? { ...edit, lasting: chosen } : edit)));
  };
  return (
    <section>
      <TurnStepper replay={base} />
      <SeatPicker replay={base} />
      {!allowed && (
        <p className="muted">
          A what-if can start only from a turn that was played and did not fail its check.
        </p>
      )}
      {pastTheEnd && <p className="muted">The episode ended here. After it, the last decisions stand.</p>}
      <div className="controls">
        {controls.map((control) => (
          <ControlRow
            key={control.subject}
            control={control}
            edited={editOf(control)?.value}
            onChange={(value) =>
              editing.putEdit({
                turn,
                lasting: lasting || control === handover,
                subject: control.subject,
                value,
              })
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

interface ControlProps {
  control: Control;
  edited: string | undefined;
  onChange: (value: string) => void;
}

function ControlRow({ control, edited, onChange }: ControlProps) {
  const { subject, label, ref, input } = control;
  const value = edited ?? control.value;
  const selected = useSelect((state) => ref !== null && state.selection === ref);
  const { holdSlider } = useController().editing;
  const field = {
    id: `control-${subject}`,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div
      data-edited={edited !== undefined || undefined}
      data-selected={selected || undefined}
      {...useLighting(ref)}
    >
      <label htmlFor={field.id}>{label}</label>
      {input.kind === "range" ? (
        <>
          <input
            type="range"
            min={input.min}
            max={input.max}
            onPointerDown={() => whileHeld(holdSlider)}
            {...field}
          />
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
  const { askForPlace } = useController();
  const groups = byGroup(props.options.filter((option) => option.place));
  const pick = (group: string, choices: Choice[]) =>
    askForPlace({
      prompt: `${props.label}: ${group.toLowerCase()}… Click a ringed place.`,
      spots: choices.flatMap(({ place }) => (place ? { ref: place, heat: null } : [])),
      answer(place) {
        const choice = choices.find((candidate) => candidate.place === place);
        if (choice) props.onChange(choice.value);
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
