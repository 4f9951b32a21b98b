/** Stepping boards that go back in the form that they came in. */

import * as check from "./arguments.js";
import type { Integer } from "./arguments.js";
import { native } from "./engine.js";
import { flatten, unflatten, type Rows } from "./rows.js";

export interface StepOptions {
  /** How many to step. The default is 1. */
  generations?: Integer;
  /** Such as "B36/S23", "B3/S2-i34q" or "HighLife". The default is "B3/S23". */
  rule?: string;
  /** "dead", which is the default, "wrap", or one of Golly's finite grids, such as "K40*,30". */
  edges?: string;
}

/**
 * Returns a board after some generations, and leaves `board` as it is. Booleans give booleans, and
 * numbers give 0 and 1. A board with no cells gives an equal one.
 *
 * @throws RangeError if the rows differ in length, or an option has a bad value.
 * @throws TypeError if a cell is neither a boolean nor a number, or an option is unknown.
 */
export function stepBoard(board: Rows<boolean>, options?: StepOptions): boolean[][];
export function stepBoard(board: Rows<number>, options?: StepOptions): number[][];
export function stepBoard(board: Rows, options?: StepOptions): (boolean | number)[][];
export function stepBoard(board: Rows, options: StepOptions = {}): (boolean | number)[][] {
  const { cells, width, height } = flatten(board);
  stepCells(cells, width, height, options);
  return unflatten(cells, board);
}

/**
 * Steps any number of boards in place. A byte is a cell, and any byte but 0 is alive. The rows of a
 * board, and then the boards, follow one another with no gap.
 *
 * @throws RangeError if `cells` is not a whole number of boards, or an option has a bad value.
 */
export function stepCells(
  cells: Uint8Array,
  width: number,
  height: number,
  options: StepOptions = {},
): void {
  const known = ["generations", "rule", "edges"] as const;
  const { generations = 1, rule = "B3/S23", edges = "dead" } = check.options(options, known);
  native.step(
    check.bytes("cells", cells),
    check.count("width", width),
    check.count("height", height),
    check.count("generations", generations),
    check.text("rule", rule),
    check.text("edges", edges),
  );
}
