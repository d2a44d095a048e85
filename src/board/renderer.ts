import { CanvasRenderer, getTestContext, Ticker, type Renderer } from "pixi.js";
import type { RendererName } from "./types.ts";

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** The canvas renderer generates no code, so it can do without the weight of `pixi.js/unsafe-eval`. */
class EvalFreeCanvasRenderer extends CanvasRenderer {
  override _unsafeEvalCheck(): void {}
}

let fastest: RendererName | undefined;

/** PixiJS's canvas renderer is about three times as fast as WebGL with no GPU behind it. */
export function chooseRenderer(): RendererName {
  const forced = new URLSearchParams(location.search).get("renderer");
  if (forced === "webgl" || forced === "canvas") return forced;
  return (fastest ??= hasGpu() ? "webgl" : "canvas");
}

/** PixiJS makes this context whichever renderer it is, and a second would cost as much again. */
function hasGpu(): boolean {
  const gl = getTestContext();
  if (!gl) return false;
  const unmasked = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  return !SOFTWARE.test(String(gl.getParameter(unmasked ?? gl.RENDERER)));
}

export async function createRenderer(name: RendererName): Promise<Renderer> {
  // PixiJS would otherwise ask for every animation frame, only to run its texture collector.
  Ticker.system.autoStart = false;
  const renderer =
    name === "webgl" ? new (await import("./webgl.ts")).WebGLRenderer() : new EvalFreeCanvasRenderer();
  await renderer.init({
    width: 1,
    height: 1,
    antialias: true,
    clearBeforeRender: false,
    skipExtensionImports: true,
    gcActive: false,
  });
  return renderer;
}
