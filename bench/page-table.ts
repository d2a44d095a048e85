import type { Page } from "@playwright/test";
import { statSync } from "node:fs";
import type { SiteBrowser } from "../tools/browser.ts";

/** A new page that has been given a folder or an archive. */
export async function choose(browser: SiteBrowser, path: string): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(browser.site.viewer);
  const choosing = page.waitForEvent("filechooser");
  await page
    .getByRole("button", { name: statSync(path).isFile() ? "Choose files" : "Choose a folder" })
    .click();
  await (await choosing).setFiles(path);
  return page;
}

export const tableFilled = (page: Page) =>
  page.waitForFunction(
    () => document.querySelector("[data-testid=batch-count]")?.textContent.endsWith("episodes"),
    null,
    { polling: 100 },
  );
