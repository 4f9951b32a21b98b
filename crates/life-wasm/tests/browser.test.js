// The example page in headless Chromium: the one that CHROMIUM names, or else the one on the PATH.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { Simulation } from "../pkg/index.js";

test("the example page draws the right soup, and takes a click", async (context) => {
  const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic"],
  });
  context.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error));
  await page.route("**", (route) => {
    const file = new URL(`..${new URL(route.request().url()).pathname}`, import.meta.url);
    return route.fulfill({ path: fileURLToPath(file) });
  });
  await page.goto("http://localhost/example/index.html");
  await page.waitForFunction(() => /generation \d\d/.test(document.querySelector("output").value));
  await page.click("button");
  await page.click("canvas", { position: { x: 300, y: 200 } });

  const [status, pixels] = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const { data } = document
      .querySelector("canvas")
      .getContext("2d")
      .getImageData(0, 0, 2048, 2048);
    const hash = await crypto.subtle.digest("SHA-256", data);
    return [document.querySelector("output").value, [...new Uint8Array(hash)]];
  });
  const sim = Simulation.soup(2048, 2048, { seed: 1, edges: "wrap" });
  sim.advance(Number(status.match(/\d+/)));
  sim.write({ x: 300, y: 200, width: 3, height: 3 }, Uint8Array.of(0, 1, 0, 0, 0, 1, 1, 1, 1));
  const expected = Uint32Array.from(sim.read(), (alive) => (alive ? 0xff66d6ff : 0xff1c1410));
  assert.deepEqual(errors, []);
  assert.equal(status, `generation ${sim.generation}, ${sim.population} cells`);
  assert.deepEqual(pixels, [...createHash("sha256").update(expected).digest()]);
});
