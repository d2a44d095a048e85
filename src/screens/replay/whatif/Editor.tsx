import { groupBy } from "es-toolkit";
import { Crosshair } from "lucide-react";
import { useEffect, useMemo } from "react";
import { isInForce, parsedEdits } from "../../../../engine/core/edit.ts";
import type { Choice, Control, Experiments } from "../../../../engine/core/experiments.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { focused, isStale } from "../../../app/replay/state.ts";
import { Segmented } from "../../../ui/controls.tsx";
import { whileHeld } from "../../../ui/dom.ts";
import { SeatPicker, TurnStepper, useSeat, useTurn } from "../panels/pickers.tsx";
import { useLighting } from "../Prose.tsx";

/** One seat's decisions at the playhead's turn. Changing any makes, or changes, the what-if. */
export function Editor({ base, experiments }: { base: Replay; experiments: Experiments }) {
  const { editing, playback, stopPicking, choose } = useController();
  const turn = useTurn(base);
  const seat = useSeat();
  const lasting = useSelect((state) => state.lasting);
  const stale = useSelect(isStale);
  const pastTheEnd = useSelect((state) => state.panelTick > base.ticks);
  const { episode } = useSelect((state) => (state.versus ? base : focused(state)));
  // With the recording in focus, it is the recording's own decisions that are shown.
  const typed = useSelect((state) => (state.focus === "other" ? state.edits : null));
  const edits = parsedEdits(typed ?? []);
  const allowed = base.canForkAt(turn);
  const controls = useMemo(() => {
    if (!allowed) return [];
    // Taking a seat back gives it to whoever played it in the replay that is being changed.
    const handover = experiments.controls(base.episode, turn, seat).slice(-1);
    return [...experiments.controls(episode, turn, seat).slice(0, -1), ...handover];
  }, [experiments, base, episode, turn, seat, allowed]);
  useEffect(() => stopPicking, [stopPicking, turn, seat]);

  const rowOf = (control: Control) => {
    const { subject } = control;
    const isHandover = control === controls.at(-1);
    const own = edits.filter((edit) => edit.subject === subject).sort((a, b) => a.turn - b.turn);
    const edit = own.findLast((each) => (isHandover ? isInForce(each, turn) : each.turn === turn));
    // Another edit may have overruled this one, and only the what-if knows.
    const value = edit && (stale || isHandover) ? edit.value : control.value;
    const onChange = (chosen: string) => {
      playback.pause();
      editing.putEdit({ turn, lasting: lasting || isHandover, subject, value: chosen });
    };
    return <ControlRow key={subject} edited={edit !== undefined} {...{ control, value, onChange }} />;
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
      {/* What is being edited holds still, from the moment that it is reached for. */}
      <div className="controls" onPointerDownCapture={playback.pause} onFocusCapture={playback.pause}>
        {controls.map(rowOf)}
      </div>
      <div className="row spread wrap">
        <span className="muted">The next change lasts</span>
        <Segmented
          label="The next change lasts"
          value={lasting}
          options={[
            [false, "This turn"],
            [true, "From then on"],
          ]}
          onChange={(lasting) => choose({ lasting })}
        />
      </div>
    </section>
  );
}

interface ControlProps {
  control: Control;
  value: string;
  edited: boolean;
  onChange: (value: string) => void;
}

function ControlRow({ control, value, edited, onChange }: ControlProps) {
  const { subject, label, ref, input } = control;
  const selected = useSelect((state) => ref !== null && state.selection === ref);
  const { holdSlider } = useController().editing;
  const field = {
    id: `control-${subject}`,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  return (
    <div data-edited={edited || undefined} data-selected={selected || undefined} {...useLighting(ref)}>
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
