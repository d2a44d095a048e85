// Times taken inside the page. Playwright's own waiting loads a large script there, which slows what is being timed.
import type { Page } from "@playwright/test";

export const PICTURE = "html[data-replay-loaded]";

/** Goes to an address, and notes when each selector first matches. */
export async function visitMarking(page: Page, address: string, selectors: string[]): Promise<void> {
  await page.addInitScript((wanted) => {
    const look = () => {
      for (const selector of wanted) {
        if (!performance.getEntriesByName(selector)[0] && document.querySelector(selector))
          performance.mark(selector);
      }
    };
    new MutationObserver(look).observe(document, { attributes: true, childList: true, subtree: true });
  }, selectors);
  // Lets the last page finish closing, and this one starting.
  await page.waitForTimeout(300);
  await page.goto(address);
}

/** Waits for one of them, and gives its time from the start of the visit. */
export const shownAtMs = (page: Page, selector: string): Promise<number> =>
  page.evaluate(
    (name) =>
      new Promise<number>((resolve) => {
        new PerformanceObserver((marks) => {
          const [mark] = marks.getEntriesByName(name);
          if (mark) resolve(mark.startTime);
        }).observe({ type: "mark", buffered: true });
      }),
    selector,
  );
