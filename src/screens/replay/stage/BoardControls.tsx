import { xor } from "es-toolkit";
import { Layers, LocateFixed, Maximize, Minus, Plus } from "lucide-react";
import type { GameArt } from "../../../board/scene.ts";
import { ZOOM_STEP } from "../../../app/playback/keys.ts";
import { setState, useStore } from "../../../app/state/store.ts";
import { Check, IconButton, Popover } from "../../../ui/controls.tsx";
import { zoomBoards } from "./live-boards.ts";
import { layersOn } from "./picture.ts";
import { Prompt } from "./Prompt.tsx";

export function BoardControls({ art }: { art: GameArt }) {
  const follow = useStore((state) => state.follow);
  const selected = useStore((state) => state.selection !== null);
  return (
    <>
      <div className="tools layer-tools">
        <LayersMenu art={art} />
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
            onClick={() => setState({ follow: !follow })}
          />
        )}
        <IconButton
          icon={Maximize}
          label="Fit"
          keys="0"
          onClick={() => setState({ camera: null, follow: false })}
        />
        <IconButton
          icon={Minus}
          label="Zoom out"
          className="wide-only"
          keys="-"
          onClick={() => zoomBoards(1 / ZOOM_STEP)}
        />
        <IconButton
          icon={Plus}
          label="Zoom in"
          className="wide-only"
          keys="+"
          onClick={() => zoomBoards(ZOOM_STEP)}
        />
      </div>
    </>
  );
}

function LayersMenu({ art }: { art: GameArt }) {
  const layers = layersOn(
    art,
    useStore((state) => state.layers),
  );
  return (
    <Popover
      label="Layers and legend"
      opens="up"
      trigger={(target) => <IconButton icon={Layers} label="Layers and legend" text {...target} />}
    >
      <div className="layers-menu">
        <div className="stack tight">
          <h2 className="eyebrow">Layers</h2>
          {art.layers.map(({ id, label }) => (
            <Check
              key={id}
              checked={layers.includes(id)}
              onChange={() => setState({ layers: xor(layers, [id]) })}
            >
              {label}
            </Check>
          ))}
        </div>
        <div className="stack tight">
          <h2 className="eyebrow">Legend</h2>
          {art.legend.map(({ label, svg }) => (
            <p key={label} className="legend-entry">
              <svg viewBox="0 0 28 16" aria-hidden dangerouslySetInnerHTML={{ __html: svg }} />
              {label}
            </p>
          ))}
        </div>
      </div>
    </Popover>
  );
}
