import { AxeBuilder } from "@axe-core/playwright";

/** What axe finds wrong in a part of the page. It is slow, so it is loaded once a page and lists only faults. */
export async function violationsIn(page, part = "html") {
  const isLoaded = await page.evaluate(() => "axe" in window);
  const { violations } = await new AxeBuilder({ page, axeSource: isLoaded ? ";" : undefined })
    .options({ resultTypes: ["violations"] })
    .include(part)
    .setLegacyMode()
    .analyze();
  return violations;
}

export const seriousViolationsIn = async (page, part) =>
  (await violationsIn(page, part))
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
