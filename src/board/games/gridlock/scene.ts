import { isEqual } from "es-toolkit";
import { spillbackTrees } from "../../../../engine/games/gridlock/analysis/spillback.ts";
import { queueOf } from "../../../../engine/games/gridlock/explain/queue.ts";
import { parseRef, type Thing } from "../../../../engine/games/gridlock/refs.ts";
import { DISTRICT_NAMES } from "../../../../engine/games/gridlock/rules/city.ts";
import { isGreen } from "../../../../engine/games/gridlock/rules/signals.ts";
import type { State } from "../../../../engine/games/gridlock/rules/state.ts";
import type { GridlockTypes } from "../../../../engine/games/gridlock/types.ts";
import { SEAT_COUNT, SEATS } from "../../../../engine/core/episode.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import type { Size } from "../../geometry.ts";
import { Moves, OFF_MAP, presence } from "../../moves.ts";
import { seatAlpha, type Drawing, type DrawTargets, type Legend, type Scene } from "../../scene.ts";
import type { Picture } from "../../types.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import { drawTreeCards } from "./cards.ts";
import { drawOccupancy, drawSpillback } from "./congestion.ts";
import { drawDepots } from "./depots.ts";
import { drawDistrict, heatOf } from "./districts.ts";
import { centreOf, drawOutline, drawRoute, drawVanTag } from "./focus.ts";
import { CityLayout, type Sketch } from "./layout.ts";
import { cityMarks } from "./legend.ts";
import { paintCity } from "./map.ts";
import { pickInCity } from "./picking.ts";
import { drawQueue, type QueueLane } from "./queue.ts";
import { drawSignals } from "./signals.ts";
import { placesOf, trafficOf, type Traffic } from "./traffic.ts";
import { VanStamps } from "./vans.ts";
import { drawChain, drawWaitsFor } from "./waits.ts";

type CityPicture = Picture<GridlockTypes>;

export class CityScene implements Scene<GridlockTypes> {
  private readonly episode: GridlockTypes["episode"];
  private readonly moves: Moves<GridlockTypes>;
  private kit: { layout: CityLayout; palette: Palette; vans: VanStamps } | undefined;

  constructor(replay: Replay<GridlockTypes>) {
    const { config } = replay.episode;
    const { moveTicks, laneCells } = config;
    const laneOf = (place: number) => Math.floor(place / laneCells);
    this.episode = replay.episode;
    this.moves = new Moves(
      replay,
      {
        places: ({ state }) => placesOf(state),
        cellOf: (place) => place,
        ticksPerMove: () => moveTicks,
        isBarred: (from, to, tick) =>
          from !== OFF_MAP && laneOf(from) !== laneOf(to) && !isGreen(config, laneOf(from), tick),
      },
      moveTicks,
    );
  }

  draw(picture: CityPicture, mapSize: Size, targets: DrawTargets): Drawing {
    const { episode } = this;
    const { palette, subject, layers } = picture;
    const { layout, vans } = this.kitFor(mapSize, palette);
    const sketch: Sketch = { targets, episode, layout, palette, poses: [], labelled: [] };
    const traffic = trafficOf(picture);
    const simulation = subject.kind === "simulated" ? subject.simulation : null;
    const [hovered, selected] = [picture.hover, picture.selection].map((ref) => this.thingNamed(ref));
    const queue = simulation && selected ? this.queueLanes(picture, simulation.state, selected) : [];

    // A van joins and leaves queues as ticks go by, and the tint must not flash with that.
    const faded = queue.length > 0 || selected?.kind === "van" || selected?.kind === "lane";
    const heat = simulation && layers.includes("heat") ? heatOf(simulation.state) : null;
    DISTRICT_NAMES.forEach((_, district) => drawDistrict(sketch, district, heat?.[district] ?? null, faded));
    if (traffic && layers.includes("occupancy")) drawOccupancy(sketch, traffic.places);
    drawDepots(sketch, traffic);
    if (traffic) this.drawVans(sketch, vans, picture, traffic);

    sketch.labelled = drawQueue(sketch, queue);
    if (simulation) this.drawCauses(sketch, simulation, picture);
    if (selected?.kind === "van") drawVanTag(sketch, selected.id);
    if (hovered) drawOutline(sketch, hovered, palette.text);
    if (selected) drawOutline(sketch, selected, palette.accent);
    if (traffic && layers.includes("signals")) drawSignals(sketch, traffic.tick);

    return {
      paintMap: (pen) => paintCity(pen, layout, palette),
      rulers: layout.rulers,
      grid: { at: (x, y) => layout.at(x, y), cornerRadius: 2 * layout.laneWidth },
      locate: (ref) => {
        const thing = this.thingNamed(ref);
        return thing && centreOf(sketch, thing);
      },
      pick: (point, reach) => pickInCity(layout, sketch.poses, point, reach),
    };
  }

  legend(mapSize: Size, palette: Palette): Legend {
    const { layout, vans } = this.kitFor(mapSize, palette);
    return {
      paintMap: (pen) => paintCity(pen, layout, palette),
      marks: cityMarks({ episode: this.episode, layout, palette }, vans),
    };
  }

  private drawVans(sketch: Sketch, vans: VanStamps, picture: CityPicture, traffic: Traffic): void {
    const { targets, layout, poses } = sketch;
    const { fleetSize } = this.episode.config;
    const alphas = SEATS.map((seat) => seatAlpha(picture, seat));
    const asMark = picture.layers.includes("marks");

    if (picture.ghost) drawGhosts(sketch, vans, picture.ghost.state, traffic, alphas);
    const glides = this.moves.glides(
      traffic.tick,
      picture.subject.kind === "simulated" ? picture.fraction : null,
    );
    traffic.places.forEach((place, van) => {
      const glide = glides[van];
      const pose = glide ? layout.gliding(glide) : place === OFF_MAP ? null : layout.pose(place);
      poses.push(pose);
      if (!pose) return;
      const seat = Math.floor(van / fleetSize);
      const look = {
        seat,
        empty: traffic.isEmpty(van),
        stalled: !glide && traffic.isStalled(van),
        ghost: false,
        asMark,
      };
      vans.place(targets.units, look, pose, {
        alpha: presence(glide) * alphas[seat],
        moving: glide !== undefined,
      });
    });
  }

  private drawCauses(
    sketch: Sketch,
    simulation: GridlockTypes["simulation"],
    { layers, selection }: CityPicture,
  ): void {
    const { state } = simulation;
    const whole = layers.includes("spillback");
    const trees =
      whole || layers.includes("rings")
        ? spillbackTrees(simulation).filter(({ ring }) => whole || ring.length > 0)
        : [];
    drawSpillback(sketch, trees, whole);
    drawTreeCards(sketch, trees, whole);
    if (layers.includes("waits")) drawWaitsFor(sketch, state);
    const selected = this.thingNamed(selection);
    if (selected?.kind !== "van") return;
    drawRoute(sketch, state, selected.id);
    const ringLanes = trees.flatMap(({ ring }) => ring);
    drawChain(sketch, state, selected.id, ringLanes);
  }

  private queueLanes(
    { queue: held, findings, replay }: CityPicture,
    state: State,
    selected: Thing,
  ): QueueLane[] {
    const queue = held ?? (findings && queueOf(replay, state, selected));
    return (queue?.places ?? []).map(({ ref, startTick }) => ({
      lane: this.thingNamed(ref)!.id,
      ahead: startTick > state.tick[0],
    }));
  }

  private thingNamed(ref: Ref | null): Thing | null {
    return ref === null ? null : parseRef(ref, SEAT_COUNT * this.episode.config.fleetSize);
  }

  private kitFor(size: Size, palette: Palette): NonNullable<CityScene["kit"]> {
    const { kit } = this;
    if (kit?.palette === palette && isEqual(kit.layout.size, size)) return kit;
    const layout = new CityLayout(size, this.episode.config.laneCells);
    return (this.kit = { layout, palette, vans: new VanStamps(layout, palette) });
  }
}

/** Another replay's vans, where they differ. Its fleets and lanes may be of other sizes. */
function drawGhosts(
  { targets, layout }: Sketch,
  vans: VanStamps,
  ghost: State,
  traffic: Traffic,
  alphas: number[],
): void {
  placesOf(ghost, layout.laneCells).forEach((place, van) => {
    if (place === OFF_MAP || place === traffic.places[van]) return;
    const look = { seat: ghost.seatOf[van], empty: false, stalled: false, ghost: true, asMark: false };
    vans.place(targets.units, look, layout.pose(place), { alpha: 0.7 * alphas[look.seat] });
  });
}
