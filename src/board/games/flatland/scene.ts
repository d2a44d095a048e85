import { Knot } from "../../../../engine/games/flatland/analysis/knots.ts";
import { parseRef, type Thing } from "../../../../engine/games/flatland/refs.ts";
import { cellOf } from "../../../../engine/games/flatland/rules/grid.ts";
import { Reason, Status } from "../../../../engine/games/flatland/rules/state.ts";
import { World } from "../../../../engine/games/flatland/rules/world.ts";
import type { FlatlandTypes } from "../../../../engine/games/flatland/types.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Ref } from "../../../../engine/text/prose.ts";
import type { Size } from "../../geometry.ts";
import { Moves, OFF_MAP, presence } from "../../moves.ts";
import { seatAlpha, type Drawing, type Easel, type Scene } from "../../scene.ts";
import type { Picture } from "../../types.ts";
import { centreOf, drawJourney, drawOutline, ticketSlot } from "./focus.ts";
import { positionAt, TrackLayout } from "./layout.ts";
import { paintRailway } from "./map.ts";
import { pickOnRailway } from "./picking.ts";
import { placesOf, recordedTrains, simulatedTrains } from "./roster.ts";
import { drawBlocking, drawHeldSections } from "./sections.ts";
import { placeSigns, type Signage } from "./signage.ts";
import type { Sketch } from "./sketch.ts";
import { drawGhost, drawTrain, drawWaiting } from "./trains.ts";
import { drawChain, drawDeadlocks, drawWaits } from "./waits.ts";

type RailPicture = Picture<FlatlandTypes>;

const cellAtPlace = (place: number): number => cellOf(positionAt(place));

export class RailScene implements Scene<FlatlandTypes> {
  /** The episode's set-up: its network and timetable. It is never stepped. */
  private readonly setup: World;
  private readonly signage: Signage;
  private readonly moves: Moves<FlatlandTypes>;

  constructor(timeline: Replay<FlatlandTypes>) {
    this.setup = new World(timeline.episode.config);
    this.signage = placeSigns(this.setup.network);
    const speeds = this.setup.trains.map((train) => train.ticksPerCell);
    this.moves = new Moves(
      timeline,
      { places: placesOf, cellOf: cellAtPlace, ticksPerMove: (train) => speeds[train] },
      Math.max(...speeds),
    );
  }

  draw(picture: RailPicture, mapSize: Size, easel: Easel): Drawing {
    const { palette, subject, layers, findings } = picture;
    const layout = new TrackLayout(this.setup.network, mapSize);
    const sketch: Sketch = { easel, layout, signage: this.signage, palette, poses: new Map() };
    const world = subject.kind === "simulated" ? subject.simulation : null;

    if (findings && subject.kind !== "map" && layers.includes("blocking"))
      drawBlocking(sketch, findings.details.blockedAt);
    if (world) this.drawWorld(sketch, world, picture);
    if (subject.kind === "recorded") {
      for (const look of recordedTrains(subject.frame, layout)) {
        const pose = layout.pose(look.place);
        sketch.poses.set(look.train, pose);
        drawTrain(sketch, look, pose, { alpha: seatAlpha(picture, look.seat) });
      }
    }

    const [hovered, selected] = [picture.hover, picture.selection].map((ref) => this.thingNamed(ref));
    if (hovered) drawOutline(sketch, hovered, world, palette.text);
    if (selected) drawOutline(sketch, selected, world, palette.accent);

    return {
      mapKey: "",
      paintMap: (pen) => paintRailway(pen, sketch, layers),
      locate: (ref) => {
        const thing = this.thingNamed(ref);
        return thing && centreOf(sketch, thing, world);
      },
      pick: (point, reach) => pickOnRailway(sketch, picture.selection, point, reach),
    };
  }

  private drawWorld(sketch: Sketch, world: World, picture: RailPicture): void {
    const { layers, palette } = picture;
    const knot = new Knot(world).update();
    const selected = this.thingNamed(picture.selection);
    if (layers.includes("sections")) drawHeldSections(sketch, world);
    if (picture.ghost) this.drawGhosts(sketch, world, picture.ghost, picture);
    this.drawTrains(sketch, world, knot, picture);

    if (selected?.kind === "train") drawJourney(sketch, world, selected.train);
    if (layers.includes("waits")) drawWaits(sketch, world, knot, world.trains.keys(), palette.warning);
    if (layers.includes("deadlocks")) drawDeadlocks(sketch, world, knot, picture.findings);
    if (selected?.kind === "train") drawChain(sketch, world, knot, selected.train);
  }

  private drawTrains(sketch: Sketch, world: World, knot: Knot, picture: RailPicture): void {
    const { layout, poses } = sketch;
    const glides = this.moves.glides(world.tick, picture.fraction);
    for (const look of simulatedTrains(world, knot)) {
      const { train, place } = look;
      const { start, origin } = world.trains[train];
      const glide = glides[train];
      const alpha = seatAlpha(picture, look.seat);
      if (glide || place !== OFF_MAP) {
        const pose = glide ? layout.gliding(glide, start) : layout.pose(place);
        poses.set(train, pose);
        drawTrain(sketch, look, pose, { alpha: alpha * presence(glide), moving: glide !== undefined });
      } else if (world.state.status[train] === Status.waiting && picture.layers.includes("waiting")) {
        const pose = { ...ticketSlot(sketch, origin, cellOf(start)), angle: 0 };
        poses.set(train, pose);
        drawWaiting(sketch, look, pose, world.state.reason[train] !== Reason.notDue, { alpha });
      }
    }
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
