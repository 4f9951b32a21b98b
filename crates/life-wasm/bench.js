// Times a Simulation beside a tuned loop over a Uint8Array. Run ./build, and then `node bench.js`.
// The two take turns on the same soup, and must end on the same board.
import { Simulation } from "./pkg/index.js";

const SIDE = 2048;
const GENERATIONS = 20;
const PAIRS = 11;

/**
 * Steps a board that has a dead border. It has no branch, and adds each column of three only once.
 * Each `| 0` saves a check for overflow.
 * @param {Uint8Array} now
 * @param {Uint8Array} later
 * @param {number} side
 */
function loopStep(now, later, side) {
  const stride = (side + 2) | 0;
  for (let y = 1; y <= side; y++) {
    const first = (y * stride + 1) | 0;
    const end = (first + side) | 0;
    let left = 0;
    let cell = now[first];
    let middle = (now[(first - stride) | 0] + cell + now[(first + stride) | 0]) | 0;
    for (let at = first; at < end; at = (at + 1) | 0) {
      const next = now[(at + 1) | 0];
      const right = (now[(at + 1 - stride) | 0] + next + now[(at + 1 + stride) | 0]) | 0;
      later[at] = (0b1000 >> ((left + middle + right - cell) | cell)) & 1;
      left = middle;
      middle = right;
      cell = next;
    }
  }
}

/** @param {() => void} work */
function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

const sim = Simulation.soup(SIDE, SIDE, { seed: 1 });
const withBorder = { x: -1, y: -1, width: SIDE + 2, height: SIDE + 2 };
let [now, later] = [sim.read(withBorder), sim.read(withBorder)];
const image = { width: SIDE, height: SIDE, data: new Uint8ClampedArray(4 * SIDE * SIDE) };

/** @type {[string, () => void][]} */
const ways = [
  [`advance(${GENERATIONS})`, () => sim.advance(GENERATIONS)],
  ["advance(1)", () => Array.from({ length: GENERATIONS }, () => sim.advance())],
  [
    "advance(1) and draw",
    () => Array.from({ length: GENERATIONS }, () => (sim.advance(), sim.draw(image))),
  ],
];
const loop = () => {
  for (let done = 0; done < GENERATIONS; done++) {
    loopStep(now, later, SIDE);
    [now, later] = [later, now];
  }
};
for (const [name, ours] of ways) {
  const pairs = Array.from({ length: PAIRS }, () => [milliseconds(ours), milliseconds(loop)]);
  if (!sim.read(withBorder).every((cell, at) => cell === now[at]))
    throw new Error("the boards differ");
  const [own, other] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])) / GENERATIONS);
  const ratio = median(pairs.map(([own, other]) => other / own)).toFixed(1);
  console.log(
    `${name}: ${own.toFixed(3)} ms a generation, the loop ${other.toFixed(1)} ms: ${ratio} times as fast`,
  );
}
