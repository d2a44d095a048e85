import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import sirv from "sirv";
import { badSetting, messageOf } from "../engine/core/errors.ts";
import { note } from "./io/print.ts";
import { systemError } from "./errors.ts";
import { DEFAULT_PORT } from "./options.ts";

/** All that is served besides the viewer, by relative URL. No request ever names a path on disk. */
export type Routes = Map<string, () => Promise<Uint8Array | string>>;

const LOOPBACK = "127.0.0.1";
/** Any other Host is a web page that has pointed its own name at this computer. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** The built command is two folders deep, and the built viewer in dist/. */
export function viewerFile(name: string): string {
  const path = join(import.meta.dirname, "../../dist", name);
  if (existsSync(path)) return path;
  throw badSetting(`The viewer has not been built: ${path} is missing. Run \`npm run build\`.`);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${reason}\n`);
}

/** Serves the viewer on loopback until the process ends, and returns its address. */
export async function serve(routes: Routes, port: number | undefined): Promise<string> {
  const viewer = sirv(dirname(viewerFile("index.html")), { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    if (!OWN_HOST.test(request.headers.host ?? ""))
      return refuse(response, 403, "This server answers only to localhost.");
    if (request.method !== "GET" && request.method !== "HEAD")
      return refuse(response, 405, "This server only reads.");
    // The viewer asks for no ranges, and sirv throws on a backward one.
    delete request.headers.range;

    const content = routes.get((request.url ?? "").slice(1));
    if (!content) return viewer(request, response, () => refuse(response, 404, "Not found."));
    response.setHeader("Content-Type", "application/octet-stream").setHeader("Cache-Control", "no-store");
    content().then(
      (body) => response.end(body),
      (error) => {
        note(messageOf(error));
        refuse(response, 404, messageOf(error));
      },
    );
  });

  try {
    await (port === undefined
      ? listen(server, DEFAULT_PORT).catch(() => listen(server, 0))
      : listen(server, port));
  } catch (error) {
    throw systemError(error, `listen on port ${port ?? DEFAULT_PORT}`, "Choose another with --port.");
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

const listen = (server: Server, port: number) => once(server.listen(port, LOOPBACK), "listening");
