// What any React and PixiJS page pays before its first picture.
import { Application, Graphics } from "pixi.js";
import { createRoot } from "react-dom/client";

async function draw(host: HTMLElement | null): Promise<void> {
  const app = new Application();
  await app.init({
    width: 1040,
    height: 660,
    autoStart: false,
  });
  app.stage.addChild(new Graphics().rect(0, 0, 10, 10).fill("white"));
  host?.append(app.canvas);
  app.render();
  document.documentElement.dataset.replayLoaded = "true";
}

createRoot(document.getElementById("app")!).render(<div ref={(host) => void draw(host)} />);
