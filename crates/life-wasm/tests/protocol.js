// Answers the requests of `life verify --command` with a Simulation, under any rule and grid.
import { createInterface } from "node:readline";

import { Simulation } from "../pkg/index.js";

for await (const line of createInterface(process.stdin)) {
  const { board, width, generations, rule, edges, b0 } = JSON.parse(line);
  const sim = new Simulation(board, { rule, edges, b0 });
  sim.advance(generations);
  const rows = board.map((_, y) => [...sim.read({ x: 0, y, width, height: 1 })]);
  sim.free();
  console.log(JSON.stringify({ board: rows }));
}
