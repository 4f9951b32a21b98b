import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Simulation } from "../pkg/index.js";
import { GLIDER, bytesOf, plainStep, random, randomRows, randomSettings } from "./plain.js";

const GUN =
  "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

test("stepping and editing match a plain stepper", () => {
  for (let trial = 0; trial < 60; trial++) {
    const [width, height, settings] = [3 + random(140), 3 + random(40), randomSettings()];
    let rows = randomRows(width, height);
    const sim = Simulation.fromCells(bytesOf(rows), width, height, settings);
    for (const generations of [1, 4]) {
      const [x, y] = [random(width - 2), random(height - 2)];
      sim.write({ x, y, width: 3, height: 3 }, bytesOf(GLIDER));
      GLIDER.forEach((row, down) => rows[y + down].splice(x, 3, ...row));
      sim.set(x, y + 1, true);
      rows[y + 1][x] = 1;
      sim.advance(generations);
      rows = plainStep(rows, { generations, ...settings });
      assert.deepEqual(sim.read(), bytesOf(rows));
      assert.equal(sim.get(x, y), rows[y][x] === 1);
    }
    assert.deepEqual([sim.generation, sim.population], [5, rows.flat().filter(Boolean).length]);
    assert.deepEqual([sim.bounds, sim.edges], [{ x: 0, y: 0, width, height }, settings.edges]);
  }
});

/** The SHA-256 of the board as PBM. */
function digest(sim) {
  const { width, height } = sim.bounds;
  const [cells, stride] = [sim.read(), Math.ceil(width / 8)];
  const packed = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      packed[y * stride + (x >> 3)] |= cells[y * width + x] << (7 - (x % 8));
  }
  return createHash("sha256").update(`P4\n${width} ${height}\n`).update(packed).digest("hex");
}

test("the workloads end on their recorded digests", () => {
  let checked = 0;
  for (const file of ["workloads", "far-workloads"]) {
    const url = new URL(`../../life-conformance/data/${file}.jsonl`, import.meta.url);
    for (const workload of readFileSync(url, "utf8").trim().split("\n").map(JSON.parse)) {
      const { width, height, soup = 0, seed, rule, edges, pattern, x, y, stops } = workload;
      if (width > 2048) continue;
      const sim = Simulation.soup(width, height, { density: soup, seed, rule, edges });
      pattern?.forEach((row, down) =>
        [...row].forEach((cell, right) => sim.set(x + right, y + down, cell === "O")),
      );
      for (const stop of stops.filter((stop) => stop.generations <= 30_000)) {
        sim.advance(stop.generations - sim.generation);
        if (sim.bounds.width * sim.bounds.height > 2 ** 25) break;
        assert.equal(digest(sim), stop.digest, `${workload.name} at ${stop.generations}`);
        checked++;
      }
    }
  }
  assert.ok(checked > 30, `${checked}`);
});

test("numbers beyond 2^53 are exact as bigints", () => {
  const gun = Simulation.parse(GUN);
  gun.advance(30n * 2n ** 55n + 30n);
  assert.equal(gun.exactGeneration, 30n * 2n ** 55n + 30n);
  assert.equal(Simulation.parse(gun.serialize("mc")).exactPopulation, 41n + 5n * 2n ** 55n);

  const [sim, far] = [new Simulation([], { edges: "open" }), 2n ** 61n + 1n];
  sim.write({ x: far, y: -far, width: 3, height: 3 }, bytesOf(GLIDER));
  sim.advance(4);
  assert.deepEqual(sim.exactBounds, { x: far + 1n, y: 1n - far, width: 3n, height: 3n });
  assert.deepEqual(sim.read(), bytesOf(GLIDER));
});

test("a board may have more cells than 32 bits can count", () => {
  const side = 2 ** 31 - 1;
  const sim = Simulation.parse(`x = 3, y = 3, rule = B3/S23:T${side},${side}\n!`);
  const corner = (at) => ({ x: at, y: at, width: 3, height: 3 });
  sim.write(corner(side - 3), bytesOf(GLIDER));
  sim.advance(40);
  assert.deepEqual([sim.read(corner(7)), sim.population], [bytesOf(GLIDER), 5]);
});

test("patterns are read from text and from gzipped bytes, and written back", () => {
  const file = "#CXRLE Pos=-4,9 Gen=7\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!";
  const first = Simulation.parse(gzipSync(file));
  for (const sim of [
    first,
    ...["rle", "mc", "cells"].map((to) => Simulation.parse(first.serialize(to))),
  ]) {
    assert.deepEqual([sim.rule, sim.edges, sim.generation], ["B36/S23", "open", 7]);
    assert.deepEqual(
      [sim.bounds, sim.read()],
      [{ x: -4, y: 9, width: 3, height: 3 }, bytesOf(GLIDER)],
    );
  }
  const torus = Simulation.parse(file, { rule: "B3/S23", edges: "wrap" });
  assert.deepEqual([torus.rule, torus.bounds], ["B3/S23", { x: 0, y: 0, width: 3, height: 3 }]);
});

test("draw gives each cell its colour, and cells outside the board the dead one", () => {
  const [rows, width, height] = [randomRows(400, 300), 403, 290];
  const image = { width, height, data: new Uint8ClampedArray(4 * width * height) };
  new Simulation(rows).draw(image, { x: -2, y: 20, dead: [1, 2, 3, 0], alive: [250, 251, 252] });
  const expected = Array.from({ length: width * height }, (_, at) =>
    rows[20 + Math.floor(at / width)]?.[(at % width) - 2] ? [250, 251, 252, 255] : [1, 2, 3, 0],
  );
  assert.deepEqual(image.data, Uint8ClampedArray.from(expected.flat()));
});

test("soups with no seed differ", () => {
  assert.notDeepEqual(Simulation.soup(16, 16).read(), Simulation.soup(16, 16).read());
});

test("bad input throws, and the simulation goes on working", () => {
  const [sim, area] = [new Simulation(GLIDER), { x: 0, y: 0, width: 3, height: 3 }];
  const image = { width: 2, height: 2, data: new Uint8ClampedArray(12) };
  const cases = [
    ["SyntaxError", /line 2/, () => Simulation.parse("x = 3, y = 3\nbo$2b?!")],
    ["RangeError", /too large/, () => Simulation.soup(2 ** 20, 2 ** 20)],
    ["RangeError", /too large/, () => Simulation.soup(2 ** 32 + 1, 1)],
    ["RangeError", /density/, () => Simulation.soup(2, 2, { density: 2 })],
    ["RangeError", /literal or golly/, () => new Simulation(GLIDER, { b0: "unknown" })],
    ["TypeError", /"edge" is none/, () => new Simulation(GLIDER, { edge: "wrap" })],
    ["RangeError", /length 8/, () => Simulation.fromCells(new Uint8Array(8), 3, 3)],
    ["RangeError", /length 8/, () => sim.read(area, new Uint8Array(8))],
    ["RangeError", /outside the board/, () => sim.write({ ...area, x: 1 }, new Uint8Array(9))],
    ["RangeError", /outside the board/, () => sim.set(-1, 0, true)],
    ["TypeError", /neither/, () => sim.set(0, 0)],
    ["RangeError", /whole number/, () => sim.get(0.5, 0)],
    ["RangeError", /length 3/, () => sim.draw(image)],
    ["RangeError", /0 to 255/, () => sim.draw(image, { alive: "red" })],
    ["RangeError", /rle, mc or cells/, () => sim.serialize("png")],
  ];
  for (const [name, message, call] of cases) assert.throws(call, { name, message });
  assert.deepEqual(sim.read(), bytesOf(GLIDER));
  sim.free();
  sim.free();
  assert.throws(() => sim.advance(), /has been freed/);
});
