import assert from "node:assert/strict";
import { test } from "node:test";

import { native } from "../pkg/engine.js";
import { stepBoard, stepCells } from "../pkg/index.js";
import { GLIDER, bytesOf, plainStep, random, randomRows, randomSettings } from "./plain.js";

const frozen = (rows) => Object.freeze(rows.map((row) => Object.freeze(row)));

test("the engine uses SIMD", () => assert.equal(native.backend(), "simd128"));

test("stepBoard is pure, and gives booleans for booleans and numbers for numbers", () => {
  for (let trial = 0; trial < 200; trial++) {
    const rows = randomRows(1 + random(140), 1 + random(12));
    const options = { generations: random(5), ...randomSettings() };
    const expected = plainStep(rows, options);
    const as = (convert, board) => frozen(board.map((row) => row.map(convert)));
    assert.deepEqual(stepBoard(as(Boolean, rows), options), as(Boolean, expected));
    const scaled = as((cell) => cell * [256, -0.5][trial % 2], rows);
    assert.deepEqual(stepBoard(scaled, options), expected);
  }
  assert.deepEqual(stepBoard(GLIDER.map((row) => Uint8Array.from(row))), plainStep(GLIDER));
});

test("stepBoard returns empty boards as they are", () => {
  for (const empty of [[], [[]], [[], []]]) assert.deepEqual(stepBoard(empty), empty);
});

test("stepCells steps a batch in place, within a larger buffer", () => {
  for (const count of [0, 1, 3, 127, 128, 129, 300]) {
    const [width, height] = [1 + random(12), 1 + random(12)];
    const boards = Array.from({ length: count }, () => randomRows(width, height));
    const options = { generations: random(9), ...randomSettings() };
    const buffer = Uint8Array.of(7, ...bytesOf(boards).map((cell) => cell * 255), 7);
    stepCells(buffer.subarray(1, -1), width, height, options);
    const expected = bytesOf(boards.map((rows) => plainStep(rows, options)));
    assert.deepEqual(buffer, Uint8Array.of(7, ...expected, 7));
  }
});

test("a huge count jumps over periods", () => {
  const blinker = [0, 1, 0].map((cell) => [cell, cell, cell]);
  assert.deepEqual(stepBoard(blinker, { generations: 2n ** 64n - 1n }), plainStep(blinker));
  assert.deepEqual(stepBoard(blinker, { generations: 2 ** 60 }), blinker);
});

test("bad input throws", () => {
  const cases = [
    ["RangeError", /row 1 has length 1/, () => stepBoard([[1, 0], [1]])],
    ["TypeError", /array of rows/, () => stepBoard([1, 0])],
    ["TypeError", /array of rows/, () => stepBoard(["010"])],
    ["TypeError", /array of rows/, () => stepBoard(new Array(2))],
    ["TypeError", /cell 1 of row 0/, () => stepBoard([[1, "0"]])],
    ["TypeError", /cell 0 of row 0/, () => stepBoard([[NaN]])],
    ["TypeError", /must be an object/, () => stepBoard(GLIDER, 5)],
    ["TypeError", /"generation" is none/, () => stepBoard(GLIDER, { generation: 5 })],
    ["TypeError", /must be a number/, () => stepBoard(GLIDER, { generations: "5" })],
    ["RangeError", /whole number/, () => stepBoard(GLIDER, { generations: -1 })],
    ["RangeError", /whole number/, () => stepBoard(GLIDER, { generations: 1.5 })],
    ["RangeError", /whole number/, () => stepBoard(GLIDER, { generations: 2 ** 64 })],
    ["RangeError", /B9/, () => stepBoard([], { rule: "B9/S" })],
    ["TypeError", /must be a string/, () => stepBoard(GLIDER, { rule: 3 })],
    ["RangeError", /use a simulation/, () => stepBoard(GLIDER, { edges: "open" })],
    ["TypeError", /Uint8Array/, () => stepCells(new Int32Array(4), 2, 2)],
    ["RangeError", /not a multiple/, () => stepCells(new Uint8Array(5), 2, 2)],
    [
      "RangeError",
      /not a multiple/,
      () => stepCells(new Uint8Array(2 ** 16), 2 ** 16, 2 ** 16 + 1),
    ],
    ["RangeError", /too large/, () => stepCells(new Uint8Array(2 ** 32), 2 ** 16, 2 ** 16)],
  ];
  for (const [name, message, call] of cases) assert.throws(call, { name, message });
});
