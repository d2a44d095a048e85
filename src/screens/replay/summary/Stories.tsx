import { scaleLinear } from "d3-scale";
import { clamp } from "es-toolkit";
import { memo, useCallback, useState, type CSSProperties, type MouseEvent } from "react";
import { lookAt, type Dashboard, type Look, type Story } from "../../../../engine/core/dashboard.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { Canvas, drawSeatMark, strokeLine, type Surface, type Vertex } from "../../../ui/Canvas.tsx";
import { Key } from "../../../ui/charts.tsx";
import type { Palette } from "../../../ui/theme/palette.ts";
import { Playhead } from "../timeline/Playhead.tsx";

const AXIS_PIXELS = 16;
const [NAME_PIXELS, END_PIXELS] = [40, 12];
/** Of the time to the last deadline: how much more is drawn, for the late. */
const OVERTIME = 1.12;

/** The worse a state, the thicker its line, so that none rests on colour. */
const STROKES: Partial<Record<Look, { colour: keyof Palette; thickness: number; dashed?: true }>> = {
  moving: { colour: "track", thickness: 3 },
  paused: { colour: "text", thickness: 2, dashed: true },
  broken: { colour: "muted", thickness: 7, dashed: true },
  blocked: { colour: "amber", thickness: 5 },
  trapped: { colour: "severe", thickness: 5, dashed: true },
  locked: { colour: "severe", thickness: 8 },
};

const SCORED = { shape: "disc", colour: "good" } as const;
const MISSED = { shape: "ring", colour: "amber" } as const;

/** One row a unit: how it spent its ticks, its deadline, and how it finished. */
export const Stories = memo(function Stories({ replay }: { replay: Replay }) {
  const { goTo, hover, showPanel } = useController();
  const { dashboard } = replay.explainer;
  const stories = dashboard.stories();
  const you = useSelect(yourSeat);
  const range = useSelect((state) => state.range);
  const [from, to] = range ?? [
    0,
    Math.min(replay.findings.through, Math.round(OVERTIME * dashboard.graph().decidedBy)),
  ];
  const lit = useSelect(({ hover, selection }) =>
    stories.findIndex(({ ref }) => ref === (hover ?? selection)),
  );
  const draw = useCallback(
    (surface: Surface) => drawStories(surface, stories, [from, to], you),
    [stories, from, to, you],
  );
  const [tip, setTip] = useState<string | null>(null);

  const probe = ({ clientX, clientY, currentTarget }: MouseEvent) => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const story =
      stories[clamp(Math.floor((clientY - top) / rowPixels(height, stories)), 0, stories.length - 1)];
    const tick = scaleOf([from, to], width)
      .clamp(true)
      .invert(clientX - left);
    return { story, tick: Math.round(tick) };
  };
  const point = (event: MouseEvent | null) => {
    const found = event && probe(event);
    hover(found?.story.ref ?? null);
    const state = found && dashboard.key.find(({ look }) => look === lookAt(found.story, found.tick))?.label;
    setTip(
      found &&
        `${found.story.ref} at tick ${numeral(found.tick)}: ${state?.toLowerCase()}. Due by ${numeral(found.story.deadline)}.`,
    );
  };

  return (
    <section>
      <div
        className="stories"
        role="img"
        aria-label={`Every ${replay.rules.unitNoun}'s story. The Ledger diagram has it in figures.`}
        style={{ "--rows": stories.length, "--axis": `${AXIS_PIXELS}px` } as CSSProperties}
        onMouseMove={point}
        onMouseLeave={() => point(null)}
        onClick={(event) => {
          const { story, tick } = probe(event);
          showPanel("summary");
          goTo({ ref: story.ref, tick });
        }}
      >
        {lit >= 0 && <div className="lit" style={{ "--row": lit } as CSSProperties} />}
        <Canvas draw={draw} />
        <div className="track" style={{ inset: `0 ${END_PIXELS}px ${AXIS_PIXELS}px ${NAME_PIXELS}px` }}>
          <Playhead from={from} to={to} />
        </div>
        {tip && <p className="chip chart-tip">{tip}</p>}
      </div>
      <StoriesKey stories={stories} labels={dashboard.key} />
    </section>
  );
});

/** It names only what is drawn. */
function StoriesKey({ stories, labels }: { stories: Story[]; labels: Dashboard["key"] }) {
  const looks = new Set(stories.flatMap(({ spells }) => spells.map(({ look }) => look)));
  const keyOf = (look: Look) => {
    if (stories.some(({ ending }) => ending === look)) return look === "scored" ? SCORED : MISSED;
    const style = looks.has(look) && STROKES[look];
    return style && ({ ...style, shape: style.dashed ? "dashes" : "bar" } as const);
  };
  return (
    <ul className="keys" aria-label="Key to the stories">
      {labels.map(({ look, label }) => {
        const key = keyOf(look);
        return key && <Key key={look} label={label} {...key} />;
      })}
      <Key shape="upright" colour="text" label="Due" />
    </ul>
  );
}

const rowPixels = (height: number, stories: Story[]) => (height - AXIS_PIXELS) / stories.length;
const scaleOf = (range: number[], width: number) => scaleLinear(range, [NAME_PIXELS, width - END_PIXELS]);

function drawStories(surface: Surface, stories: Story[], range: number[], you: number | null): void {
  const { context, palette, width, height } = surface;
  const x = scaleOf(range, width).clamp(true);
  const inView = (tick: number) => tick >= range[0] && tick <= range[1];
  context.font = context.font.replace("10.5px", "9.5px");
  for (const tick of x.ticks(5).filter(Number.isInteger)) {
    context.fillStyle = palette.raised;
    context.fillRect(Math.round(x(tick)), 0, 1, height - AXIS_PIXELS);
    context.fillStyle = palette.muted;
    context.fillText(numeral(tick), x(tick) - context.measureText(numeral(tick)).width / 2, height - 6);
  }
  context.fillText("Tick", 0, height - 6);

  for (const [row, { ref, seat, spells, deadline, ending }] of stories.entries()) {
    const middle = (row + 0.5) * rowPixels(height, stories);
    const emphasis = you === null || seat === you ? 1 : 0.6;
    if (seat !== stories[row - 1]?.seat) {
      drawSeatMark(surface, seat, 5, middle);
      context.fillStyle = palette.line;
      if (row > 0) context.fillRect(0, row * rowPixels(height, stories), width, 0.5);
    }
    context.fillStyle = seat === you ? palette.text : palette.muted;
    context.fillText(ref, 14, middle + 0.5);

    let start = 0;
    for (const { look, through } of spells) {
      const style = STROKES[look];
      // What comes after the deadline can no longer score, so it is quieter.
      for (const [from, to, alpha] of [
        [start, Math.min(through, deadline), 1],
        [Math.max(start, deadline), through, 0.4],
      ]) {
        if (!style || x(to) <= x(from)) continue;
        const line = [from, to].map((tick): Vertex => [x(tick), middle]);
        context.globalAlpha = alpha * emphasis;
        strokeLine(surface, line, palette[style.colour], style.thickness, style.dashed && [2, 1.5]);
      }
      start = through;
    }

    context.globalAlpha = emphasis;
    context.fillStyle = palette.text;
    if (inView(deadline)) context.fillRect(Math.round(x(deadline)), middle - 4.5, 1.5, 9);
    if (ending && start >= range[0]) {
      const colour = palette[(ending === "scored" ? SCORED : MISSED).colour];
      context.beginPath();
      context.arc(x(start) + (inView(start) ? 0 : 6), middle, 3, 0, 2 * Math.PI);
      Object.assign(context, {
        fillStyle: ending === "scored" ? colour : palette.panel,
        strokeStyle: colour,
        lineWidth: 1.5,
      });
      context.fill();
      context.stroke();
    }
    context.globalAlpha = 1;
  }
}
