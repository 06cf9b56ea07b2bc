// Opens the demo and the manual's page in Chromium, from Vite on localhost. LOCO_SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import process from "node:process";
import test, { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { createServer } from "vite";

const server = await (await createServer({ logLevel: "error", server: { host: "127.0.0.1" } })).listen();
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
after(() => Promise.all([browser.close(), server.close()]));

/**
 * Uses a page, which must throw no error and then show some floor.
 * @param {string} name
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
async function visit(name, use) {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  page.setDefaultTimeout(120_000);
  /** @type {unknown[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${server.resolvedUrls?.local[0]}${name}/`);
  await use(page).finally(() => assert.deepEqual(errors, []));
  const folder = process.env.LOCO_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png` });
  const { data } = PNG.sync.read(await page.screenshot());
  // Floors are blue or orange, and all else is nearly grey.
  const floor = data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 100);
  assert(floor.length > 10_000, `${name} shows ${floor.length} pixels of floor`);
  await page.close();
}

test("the manual's page shows a level", () => visit("manual", (page) => page.locator("canvas").waitFor()));

test("the demo's player walks into the next room", () =>
  visit("demo", async (page) => {
    await page.getByText("Room 0,").waitFor();
    await page.keyboard.down("w");
    await page.getByText(/Room [1-9]/).waitFor();
    await page.keyboard.up("w");
  }));
