import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, join } from "node:path";
import sirv from "sirv";
import type { PolicyLabels } from "../engine/core/episode.ts";
import { badSetting, messageOf } from "../engine/core/errors.ts";
import { LABELS_HEADER } from "../engine/input/folder.ts";
import { LOG_HEADER, LOG_SUFFIX } from "../engine/policy/log.ts";
import { note, print } from "./io/print.ts";
import { systemError } from "./errors.ts";
import { DEFAULT_PORT } from "./options.ts";

/** Gives the body, or null to keep the response open and write to it later. */
type Route = (response: ServerResponse) => Promise<Uint8Array | string | null>;

/** All that is served besides the viewer, by relative URL. No request ever names a path on disk. */
export type Routes = Map<string, Route>;

export interface ServerOptions {
  port?: number;
  /** Whether to open a browser. */
  open: boolean;
}

export interface ServedReplay {
  content: () => Promise<Uint8Array>;
  /** Its policy log as it is now, if it has one. */
  log?: () => (() => Promise<Uint8Array>) | undefined;
  /** How a command would name it. By default, by its address here. */
  path?: string;
  labels?: PolicyLabels;
}

const LOOPBACK = "127.0.0.1";
/** Any other Host is a web page that has pointed its own name at this computer. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** The built command is two folders deep, and the built viewer in dist/. */
export function viewerFile(name: string): string {
  const path = join(import.meta.dirname, "../../dist", name);
  if (existsSync(path)) return path;
  throw badSetting(`The viewer has not been built: ${path} is missing. Run \`npm run build\`.`);
}

/** Adds a replay to `routes`, and returns its URL. `folder` sets it apart from the others. */
export function offerReplay(
  routes: Routes,
  folder: string,
  name: string,
  { content, log, path, labels }: ServedReplay,
): string {
  // Only characters that a browser sends as they are.
  const url = `${folder}/${basename(name).replace(/[^\w.-]+|^\.+$/g, "_")}`;
  routes.set(url, (response) => {
    const named = new URLSearchParams({ path: path ?? `http://${response.req.headers.host}/${url}` });
    if (log?.()) response.setHeader(LOG_HEADER, String(named));
    if (labels)
      response.setHeader(
        LABELS_HEADER,
        String(new URLSearchParams(labels.map((label) => ["label", label ?? ""]))),
      );
    return content();
  });
  routes.set(
    url + LOG_SUFFIX,
    () => log?.()?.() ?? Promise.reject(new Error("That replay has no policy log.")),
  );
  return url;
}

/** Serves the viewer, prints its address with `params`, and opens that in a browser. */
export async function showViewer(
  routes: Routes,
  params: URLSearchParams,
  options: ServerOptions,
): Promise<void> {
  const address = (await serve(routes, options.port)) + (params.size > 0 ? `#${params}` : "");
  await print(address);
  note("Serving the viewer. Press Ctrl+C to stop.");
  if (!options.open) return;
  const { default: open } = await import("open");
  const explain = () => note("No browser could be started. Open the address above in one.");
  await open(address).then((browser) => browser.on("error", explain), explain);
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${reason}\n`);
}

/** Serves the viewer on loopback until the process ends, and returns its address. */
async function serve(routes: Routes, port: number | undefined): Promise<string> {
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
    content(response).then(
      (body) => body === null || response.end(body),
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
