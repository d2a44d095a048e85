import { Knot } from "../../../../engine/games/flatland/analysis/knots.ts";
import { RunningLedger } from "../../../../engine/games/flatland/analysis/running-ledger.ts";
import { parseRef, type Thing } from "../../../../engine/games/flatland/refs.ts";
import { cellOf } from "../../../../engine/games/flatland/rules/grid.ts";
import { Status } from "../../../../engine/games/flatland/rules/state.ts";
import { World } from "../../../../engine/games/flatland/rules/world.ts";
import type { FlatlandTypes } from "../../../../engine/games/flatland/types.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import type { Pose, Size } from "../../geometry.ts";
import { Moves, OFF_MAP, presence } from "../../moves.ts";
import { seatAlpha, type Drawing, type DrawTargets, type Legend, type Scene } from "../../scene.ts";
import type { Picture } from "../../types.ts";
import type { Placing } from "../../stamps.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import { centreOf, drawJourney, drawOutline, ticketSlot } from "./focus.ts";
import { positionAt, TrackLayout } from "./layout.ts";
import { railwayMarks } from "./legend.ts";
import { paintRailway } from "./map.ts";
import { pickOnRailway } from "./picking.ts";
import { placesOf, recordedTrains, simulatedTrains, type TrainLook } from "./roster.ts";
import { drawBlocking, drawHeldSections } from "./sections.ts";
import { placeSigns, type Signage } from "./signage.ts";
import { startSketch, type Railway, type Sketch } from "./sketch.ts";
import { drawBadges, drawGhost, drawTrain, drawWaiting } from "./trains.ts";
import { drawChain, drawDeadlocks, drawWaits, type Arrows } from "./waits.ts";

type RailPicture = Picture<FlatlandTypes>;

/** A train on the track. */
type Placed = [look: TrainLook, pose: Pose, placing: Placing];

const cellAtPlace = (place: number): number => cellOf(positionAt(place));

export class RailScene implements Scene<FlatlandTypes> {
  /** The episode's set-up: its network and timetable. It is never stepped. */
  private readonly setup: World;
  private readonly signage: Signage;
  private readonly ledger: RunningLedger;
  private readonly moves: Moves<FlatlandTypes>;

  constructor(replay: Replay<FlatlandTypes>) {
    this.setup = new World(replay.episode.config);
    this.signage = placeSigns(this.setup.network);
    this.ledger = new RunningLedger(replay);
    const speeds = this.setup.trains.map((train) => train.ticksPerCell);
    this.moves = new Moves(
      replay,
      { places: placesOf, cellOf: cellAtPlace, ticksPerMove: (train) => speeds[train] },
      Math.max(...speeds),
    );
  }

  draw(picture: RailPicture, mapSize: Size, targets: DrawTargets): Drawing {
    const { palette, subject, layers, findings } = picture;
    const sketch = startSketch(this.railway(mapSize, palette), targets);
    const { layout } = sketch;
    const world = subject.kind === "simulated" ? subject.simulation : null;

    if (findings && world && layers.includes("blocking"))
      drawBlocking(sketch, this.ledger.at(world.tick).blockedAt);
    if (world) this.drawWorld(sketch, world, picture);
    if (subject.kind === "recorded") {
      const trains = recordedTrains(subject.frame, layout).map((look): Placed => [
        look,
        layout.pose(look.place),
        { alpha: seatAlpha(picture, look.seat) },
      ]);
      for (const train of trains) drawTrain(sketch, ...train);
      for (const train of trains) drawBadges(sketch, ...train);
    }

    const [hovered, selected] = [picture.hover, picture.selection].map((ref) => this.thingNamed(ref));
    if (hovered) drawOutline(sketch, hovered, world, palette.text);
    if (selected) drawOutline(sketch, selected, world, palette.accent);

    return {
      paintMap: (pen) => paintRailway(pen, sketch, layers),
      rulers: layers.includes("grid") ? layout.rulers : null,
      grid: { at: (x, y) => layout.at({ x, y }), cornerRadius: layout.cell / 2 },
      locate: (ref) => {
        const thing = this.thingNamed(ref);
        return thing && centreOf(sketch, thing, world);
      },
      pick: (point, reach) => pickOnRailway(sketch, picture.selection, point, reach),
    };
  }

  legend(mapSize: Size, palette: Palette): Legend {
    const railway = this.railway(mapSize, palette);
    return {
      paintMap: (pen) => paintRailway(pen, railway, ["names", "one-way"]),
      marks: railwayMarks(railway),
    };
  }

  private railway(mapSize: Size, palette: Palette): Railway {
    return { layout: new TrackLayout(this.setup.network, mapSize), signage: this.signage, palette };
  }

  private drawWorld(sketch: Sketch, world: World, picture: RailPicture): void {
    const { layers, palette } = picture;
    const knot = new Knot(world).update();
    const selected = this.thingNamed(picture.selection);
    if (layers.includes("sections")) drawHeldSections(sketch, world);
    if (picture.ghost) this.drawGhosts(sketch, world, picture.ghost, picture);
    const trains = this.drawTrains(sketch, world, knot, picture);

    // A lesson draws the train's ways itself, and the journey would outshine them.
    const isTold = picture.annotations?.some(
      ({ tone, figures }) => tone === "faint" && figures[0].path.length > 1,
    );
    if (selected?.kind === "train" && !isTold) drawJourney(sketch, world, selected.train);
    const arrows: Arrows = new Map();
    if (layers.includes("deadlocks")) drawDeadlocks(sketch, world, knot, picture.findings, arrows);
    if (selected?.kind === "train") drawChain(sketch, world, knot, selected.train, arrows);
    if (layers.includes("waits")) {
      for (const train of world.trains.keys()) if (!arrows.has(train)) arrows.set(train, palette.warning);
    }
    drawWaits(sketch, world, knot, arrows);
    for (const train of trains) drawBadges(sketch, ...train);
  }

  private drawTrains(sketch: Sketch, world: World, knot: Knot, picture: RailPicture): Placed[] {
    const { layout } = sketch;
    const placed: Placed[] = [];
    const glides = this.moves.glides(world.tick, picture.fraction);
    for (const look of simulatedTrains(world, knot)) {
      const { train, place } = look;
      const { start, origin } = world.trains[train];
      const glide = glides[train];
      const alpha = seatAlpha(picture, look.seat);
      if (glide || place !== OFF_MAP) {
        const pose = glide ? layout.gliding(glide, start) : layout.pose(place);
        const placing = { alpha: alpha * presence(glide), moving: glide !== undefined };
        drawTrain(sketch, look, pose, placing);
        placed.push([look, pose, placing]);
      } else if (world.state.status[train] === Status.waiting && picture.layers.includes("waiting")) {
        const pose = { ...ticketSlot(sketch, origin, cellOf(start)), angle: 0 };
        drawWaiting(sketch, look, pose, { alpha });
      }
    }
    return placed;
  }

  private drawGhosts(sketch: Sketch, world: World, ghost: World, picture: RailPicture): void {
    placesOf(ghost).forEach((place, train) => {
      if (place === OFF_MAP || cellAtPlace(place) === world.state.cell[train]) return;
      const { seat } = ghost.trains[train];
      drawGhost(sketch, train, seat, sketch.layout.pose(place), { alpha: seatAlpha(picture, seat) });
    });
  }

  private thingNamed(ref: Ref | null): Thing | null {
    return ref === null ? null : parseRef(ref, this.setup.network, this.setup.trains.length);
  }
}
