import { Layers, LocateFixed, Maximize, Minus, Plus } from "lucide-react";
import { useController, useLog, useReplay, useSelect } from "../../../app/hooks.ts";
import { layersOn } from "../../../app/replay/boards.ts";
import { Check, IconButton, Popover } from "../../../ui/controls.tsx";
import { ChipKey } from "../scores/looks.tsx";
import { TimelineKey } from "../timeline/TimelineKey.tsx";
import { useReview } from "../use-review.ts";
import { Legend } from "./Legend.tsx";
import { Prompt } from "./Prompt.tsx";

export function BoardControls() {
  const { boards } = useController();
  const follow = useSelect((state) => state.follow);
  const selected = useSelect((state) => state.selection !== null);
  return (
    <>
      <div className="tools layer-tools">
        <LayersMenu />
      </div>
      <div className="prompt">
        <Prompt />
      </div>
      <div className="tools view-tools">
        {selected && (
          <IconButton
            icon={LocateFixed}
            label="Follow the selection"
            keys="c"
            pressed={follow}
            onClick={boards.toggleFollow}
          />
        )}
        <IconButton icon={Maximize} label="Fit" keys="0" onClick={boards.fit} />
        <IconButton
          icon={Minus}
          label="Zoom out"
          className="wide-only"
          keys="-"
          onClick={() => boards.zoom(-1)}
        />
        <IconButton
          icon={Plus}
          label="Zoom in"
          className="wide-only"
          keys="+"
          onClick={() => boards.zoom(1)}
        />
      </div>
    </>
  );
}

function LayersMenu() {
  const { art, toggleLayer, toggle } = useController();
  const replay = useReplay();
  const review = useReview();
  const feedHidden = useSelect((state) => state.feedHidden);
  const hasLog = useLog(replay) !== null;
  const drawingsHidden = useSelect((state) => state.drawingsHidden);
  const chosen = useSelect((state) => state.layers);
  return (
    <Popover
      label="Layers and legend"
      opens="up"
      trigger={(target) => <IconButton icon={Layers} label="Layers and legend" text {...target} />}
    >
      <div className="stack layers-menu">
        <div className="stack tight">
          <h2 className="eyebrow">Layers</h2>
          {art.layers.map(({ id, label }) => (
            <Check key={id} checked={layersOn(art, chosen).includes(id)} onChange={() => toggleLayer(id)}>
              {label}
            </Check>
          ))}
          {hasLog && (
            <Check checked={!drawingsHidden} onChange={() => toggle("drawingsHidden")}>
              What your policy drew
            </Check>
          )}
          <Check checked={!feedHidden} onChange={() => toggle("feedHidden")}>
            Feed of radio and events
          </Check>
        </div>
        <Legend />
        {replay.scanned && (
          <>
            <div className="stack tight">
              <h2 className="eyebrow">Scoreboard</h2>
              <ChipKey />
            </div>
            <div className="stack tight">
              <h2 className="eyebrow">Timeline</h2>
              <TimelineKey replay={replay} review={review} />
            </div>
          </>
        )}
      </div>
    </Popover>
  );
}
