/** A board that stays in the engine between calls. */

import * as check from "./arguments.js";
import type { Integer } from "./arguments.js";
import { native } from "./engine.js";
import { flatten, isCell, type Rows } from "./rows.js";

/** A rectangle of cells. `x` runs to the right, and `y` down. */
export interface Rect<T = Integer> {
  x: T;
  y: T;
  width: T;
  height: T;
}

/** For a pattern file, each of these replaces what the file says. */
export interface SimulationOptions {
  /** Such as "B36/S23", "B3/S2-i34q" or "HighLife". The default is "B3/S23". */
  rule?: string;
  /** "dead", which is the default, "wrap", "open", or one of Golly's grids, such as "K40*,30". */
  edges?: string;
  /** What the cells mean under a rule with B0. By default they are literal on a finite board. */
  b0?: "literal" | "golly";
}

export interface SoupOptions extends SimulationOptions {
  /** The chance that a cell is alive. The default is 0.5. */
  density?: number;
  /** The same seed gives the same cells, and those of `life run --soup`. By default it is random. */
  seed?: Integer;
}

/** Red, green, blue and perhaps alpha, each from 0 to 255. */
export type Color = readonly [number, number, number, number?];

export interface DrawOptions {
  /** The cell at the image's left edge. The default is 0. */
  x?: Integer;
  /** The cell at the image's top edge. The default is 0. */
  y?: Integer;
  /** The default is black. */
  dead?: Color;
  /** The default is white. */
  alive?: Color;
}

const SETTINGS = ["rule", "edges", "b0"] as const;

/**
 * A board that is loaded once, and then stepped, read, drawn and edited in place.
 *
 * A bad value, a cell outside a finite board, or a board that is too large throws a `RangeError`.
 */
export class Simulation {
  #native: native.Simulation | undefined;

  /** A simulation of a copy of these rows. The first cell is at (0, 0). */
  constructor(rows: Rows, options?: SimulationOptions);
  /** @internal */
  constructor(makePattern: () => native.Pattern, options: SimulationOptions);
  constructor(source: Rows | (() => native.Pattern), options: SimulationOptions = {}) {
    const { rule, edges, b0 } = check.options(options, SETTINGS);
    const settings = [check.text("rule", rule), check.text("edges", edges), check.text("b0", b0)];
    const pattern = typeof source === "function" ? source() : patternOf(flatten(source));
    this.#native = new native.Simulation(pattern, ...settings);
  }

  /** A simulation of a copy of `cells`, which has a byte for each cell, row after row. */
  static fromCells(
    cells: Uint8Array,
    width: number,
    height: number,
    options: SimulationOptions = {},
  ): Simulation {
    return new Simulation(() => patternOf({ cells, width, height }), options);
  }

  /** A random board. */
  static soup(width: number, height: number, options: SoupOptions = {}): Simulation {
    const {
      density = 0.5,
      seed = Math.floor(Math.random() * 2 ** 53),
      ...settings
    } = check.options(options, ["density", "seed", ...SETTINGS]);
    if (typeof density !== "number") throw new TypeError("density must be a number");
    const size = [check.count("width", width), check.count("height", height)] as const;
    const makePattern = () => native.Pattern.of_soup(...size, density, check.count("seed", seed));
    return new Simulation(makePattern, settings);
  }

  /**
   * Reads a pattern file, with its rule, edges and generation. It may be RLE, macrocell or any other
   * format that `life` reads, and as bytes it may be gzipped. The marks of a History rule are dropped.
   *
   * @throws SyntaxError if it is not a pattern, with the line and the reason.
   */
  static parse(file: string | Uint8Array, options: SimulationOptions = {}): Simulation {
    const content = typeof file === "string" ? new TextEncoder().encode(file) : file;
    return new Simulation(() => native.Pattern.of_file(check.bytes("file", content)), options);
  }

  get #sim(): native.Simulation {
    if (!this.#native) throw new Error("the simulation has been freed");
    return this.#native;
  }

  /**
   * Steps the board. One long call is faster than many short ones. If the board outgrows the memory,
   * it stays whole, at the generation that it has reached.
   */
  advance(generations: Integer = 1): void {
    this.#sim.advance(check.count("generations", generations));
  }

  /** The number of the present generation, rounded beyond 2^53. */
  get generation(): number {
    return Number(this.exactGeneration);
  }

  get exactGeneration(): bigint {
    return this.#sim.generation();
  }

  /** The number of live cells, rounded beyond 2^53. */
  get population(): number {
    return Number(this.exactPopulation);
  }

  get exactPopulation(): bigint {
    return this.#sim.population();
  }

  /**
   * The board's rectangle, rounded beyond 2^53. On the open plane, it is the smallest that holds the
   * live cells.
   */
  get bounds(): Rect<number> {
    const { x, y, width, height } = this.exactBounds;
    return { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
  }

  get exactBounds(): Rect<bigint> {
    const [x, y, width, height] = this.#sim.bounds();
    return { x, y, width: BigInt.asUintN(64, width), height: BigInt.asUintN(64, height) };
  }

  /** The rule, as Golly writes it. */
  get rule(): string {
    return this.#sim.rule();
  }

  /** "dead", "wrap", "open", or the name of one of Golly's grids. */
  get edges(): string {
    return this.#sim.edges();
  }

  /** Whether the cell is alive. Cells outside the board are dead. */
  get(x: Integer, y: Integer): boolean {
    return this.#sim.get(check.coordinate("x", x), check.coordinate("y", y));
  }

  /** Makes the cell alive or dead. */
  set(x: Integer, y: Integer, alive: boolean | number): void {
    if (!isCell(alive)) throw new TypeError("alive is neither a boolean nor a number");
    this.#sim.set(check.coordinate("x", x), check.coordinate("y", y), Boolean(alive));
  }

  /**
   * Returns the cells of `area`, or of the bounds, as 0 and 1, row after row. Cells outside the board
   * are dead. They are written to `cells` if it is given, which must have just that length.
   */
  read(area: Rect = this.exactBounds, cells?: Uint8Array): Uint8Array {
    const [x, y, width, height] = numbersOf(area);
    cells ??= new Uint8Array(Number(width * height));
    this.#sim.read(check.bytes("cells", cells), x, y, width, height);
    return cells;
  }

  /** Overwrites the cells of `area`. Any byte but 0 is alive. */
  write(area: Rect, cells: Uint8Array): void {
    this.#sim.write(check.bytes("cells", cells), ...numbersOf(area));
  }

  /** Fills an `ImageData` with a pixel for each cell. Cells outside the board are dead. */
  draw(
    image: { readonly width: number; readonly height: number; readonly data: Uint8ClampedArray },
    options: DrawOptions = {},
  ): void {
    const known = ["x", "y", "dead", "alive"] as const;
    const {
      x = 0,
      y = 0,
      dead = [0, 0, 0],
      alive = [255, 255, 255],
    } = check.options(options, known);
    const area = numbersOf({ x, y, width: image.width, height: image.height });
    const pixels = [pixelOf("dead", dead), pixelOf("alive", alive)] as const;
    this.#sim.draw(check.bytes("the image's data", image.data), ...area, ...pixels);
  }

  /**
   * The board as the text of a file that `parse` and Golly read, with its rule, edges and generation.
   * The comments of a parsed file are not kept. Only "mc" holds a board of any size.
   */
  serialize(format: "rle" | "mc" | "cells" = "rle"): string {
    return this.#sim.serialize(check.text("format", format));
  }

  /** Frees the board's memory now. The garbage collector would too, but it cannot see how much. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}

function patternOf({ cells, width, height }: ReturnType<typeof flatten>): native.Pattern {
  const size = [check.count("width", width), check.count("height", height)] as const;
  return native.Pattern.of_cells(check.bytes("cells", cells), ...size);
}

function numbersOf({ x, y, width, height }: Rect): [bigint, bigint, bigint, bigint] {
  const corner = [check.coordinate("x", x), check.coordinate("y", y)] as const;
  return [...corner, check.count("width", width), check.count("height", height)];
}

function pixelOf(name: string, color: Color): number {
  const channels = [color[0], color[1], color[2], color[3] ?? 255];
  if (!channels.every((channel) => Number.isInteger(channel) && channel >= 0 && channel < 256)) {
    throw new RangeError(`${name} must be an array of three or four whole numbers from 0 to 255`);
  }
  return channels.reduceRight((pixel, channel) => pixel * 256 + channel);
}
