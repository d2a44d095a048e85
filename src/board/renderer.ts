import { CanvasRenderer, getTestContext, Ticker, type Renderer } from "pixi.js";
import { RendererChoice } from "./renderer-choice.ts";
import type { RendererName } from "./types.ts";

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;

/** The canvas renderer generates no code, so it can do without the weight of `pixi.js/unsafe-eval`. */
class EvalFreeCanvasRenderer extends CanvasRenderer {
  override _unsafeEvalCheck(): void {}
}

const forced = new URLSearchParams(location.search).get("renderer");

/** One choice serves every board on the page. */
export const rendererChoice = new RendererChoice(
  forced === "webgl" || forced === "canvas" ? forced : null,
  mayHaveGpu,
);

/** Spares a trial to a browser that admits to having none. PixiJS has made this context already. */
function mayHaveGpu(): boolean {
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

/** The chosen renderer, or the canvas one from now on if WebGL cannot be had. */
export async function createChosenRenderer(): Promise<{ name: RendererName; renderer: Renderer }> {
  const { name } = rendererChoice;
  try {
    return { name, renderer: await createRenderer(name) };
  } catch (error) {
    if (name === "canvas") throw error;
    rendererChoice.settle("canvas");
    return createChosenRenderer();
  }
}
