// The built viewer as the platform serves it, on loopback, for browser tests, benchmarks and pictures.
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import sirv from "sirv";

const SUB_PATH = "/bundles/signalbox";
export const DIST = process.env.SIGNALBOX_DIST ?? join(import.meta.dirname, "../dist");

const CONTENT_TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript" };

const PLATFORM_HEADERS = new Map(
  Object.entries({
    "Content-Security-Policy": [
      "default-src 'none'",
      "script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob: https:",
      "font-src 'self' data:",
      "connect-src 'self' https: http:",
      "media-src 'self' blob:",
      "worker-src 'self' blob:",
      "frame-src 'self'",
    ].join("; "),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
  }),
);

export interface Site {
  /** The address of index.html. */
  viewer: string;
  /** Serves `content` from another origin, and gives its URL. */
  publish(name: string, content: Uint8Array | string | RequestListener): string;
  close(): void;
}

export async function startSite(): Promise<Site> {
  const bundle = sirv(DIST);
  const viewer = createServer((request, response) => {
    if (!request.url?.startsWith(`${SUB_PATH}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    bundle(request, response.setHeaders(PLATFORM_HEADERS));
  });

  const published = new Map<string, Uint8Array | string | RequestListener>();
  const files = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const content = published.get(pathname.slice(1));
    if (typeof content === "function") return content(request, response);
    const type = CONTENT_TYPES[extname(pathname)] ?? "application/octet-stream";
    response.writeHead(content === undefined ? 404 : 200, {
      "Access-Control-Allow-Origin": "*",
      "Content-Type": type,
    });
    response.end(content);
  });

  const [viewerOrigin, filesOrigin] = await Promise.all([listen(viewer), listen(files)]);
  return {
    viewer: `${viewerOrigin}${SUB_PATH}/index.html`,
    publish(name, content) {
      published.set(name, content);
      return `${filesOrigin}/${name}`;
    },
    close() {
      for (const server of [viewer, files]) server.close().closeAllConnections();
    },
  };
}

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
