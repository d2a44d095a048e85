// The built page in Chromium, for benchmarks and pictures.
import { chromium, type BrowserContextOptions, type Page } from "@playwright/test";
import { findChromium } from "./chromium.ts";
import { startSite, type Site } from "./site.ts";

export interface SiteBrowser {
  site: Site;
  /** A page with nothing cached. */
  newPage(options?: BrowserContextOptions): Promise<Page>;
  /** The viewer's address for a replay, at a view such as `t=122&unit=T21`. */
  addressOf(bytes: Uint8Array, view?: string): string;
}

export const pictureDrawn = (page: Page) => page.locator("html[data-replay-loaded]").waitFor();

export async function withBrowser(work: (browser: SiteBrowser) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const site = await startSite();
  let published = 0;
  try {
    await work({
      site,
      async newPage(options) {
        const page = await browser.newPage({
          viewport: { width: 1440, height: 900 },
          colorScheme: "dark",
          ...options,
        });
        page.setDefaultTimeout(300_000);
        // tsx wraps named functions in this, also in code that is sent to the page.
        await page.addInitScript("globalThis.__name = (value) => value");
        return page;
      },
      addressOf: (bytes, view = "") =>
        `${site.viewer}#replay=${encodeURIComponent(site.publish(`${published++}.replay`, bytes))}&${view}`,
    });
  } finally {
    await browser.close();
    site.close();
  }
}
