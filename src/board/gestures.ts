import { pointer, select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import { GESTURE_TOUCH_ACTION, scrollsTheHost, TAP_SLOP_PX } from "../ui/dom.ts";
import { MOST_ZOOM } from "./camera.ts";
import type { Point } from "./geometry.ts";

/** Points are in CSS pixels from the board's corner. */
interface GestureHandlers {
  /** A drag, wheel or pinch asks for the map's corner to lie here. */
  onMove(corner: Point, zoom: number): void;
  onPoint(at: Point, inside: boolean): void;
  onTap(at: Point, byTouch: boolean): void;
}

const movesTheMap = (event: MouseEvent) =>
  !scrollsTheHost(event) && !event.button && (event.type === "wheel" || !event.ctrlKey);

/** Returns a function that tells the gestures where the map now lies, since others move it too. */
export function listenForGestures(
  element: HTMLElement,
  handlers: GestureHandlers,
): (corner: Point, zoom: number) => void {
  const at = (event: Event): Point => {
    const [x, y] = pointer(event, element);
    return { x, y };
  };
  const panAndZoom = zoom<HTMLElement, unknown>()
    .scaleExtent([1, MOST_ZOOM])
    .filter(movesTheMap)
    .clickDistance(TAP_SLOP_PX)
    .on("zoom", ({ transform }: D3ZoomEvent<HTMLElement, unknown>) =>
      handlers.onMove(transform, transform.k),
    );
  const surface = select(element)
    .style("touch-action", GESTURE_TOUCH_ACTION)
    .call(panAndZoom)
    // A second click narrows the selection, so it must not also zoom.
    .on("dblclick.zoom", null)
    .on("pointermove", (event: PointerEvent) => handlers.onPoint(at(event), event.buttons === 0))
    .on("pointerleave", (event: PointerEvent) => handlers.onPoint(at(event), false))
    .on("click", (event: PointerEvent) => handlers.onTap(at(event), event.pointerType === "touch"));

  // d3-zoom keeps its state in this property. Its own setter would report the move back as a gesture.
  return (corner, k) => surface.property("__zoom", zoomIdentity.translate(corner.x, corner.y).scale(k));
}
