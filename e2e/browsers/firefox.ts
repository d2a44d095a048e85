import puppeteer from "puppeteer-core";
import { onPath } from "../../tools/on-path.ts";

const executablePath = process.env.FIREFOX_PATH || onPath("firefox-esr", "firefox");

const NO_UPDATES_OR_TELEMETRY = {
  "app.update.disabledForTesting": true,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // Whatever else would call home cannot find it. The tests use numeric addresses.
  "network.dns.disabled": true,
};

/** Stock Firefox, which Playwright cannot drive. */
export const firefox = {
  missing: executablePath ? null : "Firefox is not on PATH, and FIREFOX_PATH is not set",

  async launch(viewport) {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      defaultViewport: viewport,
      extraPrefsFirefox: NO_UPDATES_OR_TELEMETRY,
    });
    const page = await browser.newPage();
    return {
      visit: (url) => page.goto(url),
      evaluate: (script, ...args) => page.evaluate(script, ...args),
      clickAt: (x, y) => page.mouse.click(x, y),
      press: (key) => page.keyboard.press(key),
      screenshot: () => page.screenshot(),
      close: () => browser.close(),
    };
  },
};
