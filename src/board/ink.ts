import { Graphics } from "pixi.js";
import { shifted, type Area, type Point, type Pose } from "./geometry.ts";

interface ArrowStyle {
  colour: string;
  /** Drawn round the arrow, to lift it off whatever it crosses. */
  casing: string;
  width: number;
}

/** Lines that change from frame to frame, in map pixels. */
export class Ink {
  readonly graphics = new Graphics();

  lines(
    lines: readonly (readonly Point[])[],
    color: string,
    width: number,
    cap: CanvasLineCap = "round",
  ): void {
    const drawn = lines.filter((points) => points.length > 1);
    if (drawn.length === 0) return;
    for (const points of drawn) this.graphics.poly(points as Point[], false);
    this.graphics.stroke({ color, width, cap, join: "round" });
  }

  ring(centre: Point, radius: number, color: string, width: number): void {
    this.graphics.circle(centre.x, centre.y, radius).stroke({ color, width });
  }

  disc(centre: Point, radius: number, color: string, alpha = 1): void {
    this.graphics.circle(centre.x, centre.y, radius).fill({ color, alpha });
  }

  tile({ x, y, width, height }: Area, radius: number, color: string): void {
    this.graphics.roundRect(x - width / 2, y - height / 2, width, height, radius).fill({ color });
  }

  frame({ x, y }: Point, width: number, height: number, radius: number, color: string): void {
    this.graphics.roundRect(x - width / 2, y - height / 2, width, height, radius).stroke({ color, width: 2 });
  }

  /** Arrowheads with their tips on the poses. */
  heads(tips: readonly Pose[], size: number, color: string): void {
    if (tips.length === 0) return;
    for (const tip of tips) {
      this.graphics.poly([tip, shifted(tip, -size, size * 0.55), shifted(tip, -size, -size * 0.55)]);
    }
    this.graphics.fill({ color });
  }

  arrows(curves: readonly Pose[][], style: ArrowStyle): void {
    const headSize = 2.4 * style.width + 2.5;
    const ends = curves.map((curve) => curve[curve.length - 1]);
    const tips = (reach: number) => ends.map((end) => shifted(end, reach));
    this.lines(curves, style.casing, style.width + 2.5);
    this.heads(tips(headSize * 0.6 + 2), headSize + 3, style.casing);
    this.lines(curves, style.colour, style.width);
    this.heads(tips(headSize * 0.6), headSize, style.colour);
  }
}
