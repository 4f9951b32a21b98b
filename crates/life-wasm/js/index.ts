export type { Integer } from "./arguments.js";
export type { Rows } from "./rows.js";
export { Simulation } from "./simulation.js";
export type { Color, DrawOptions, Rect, SimulationOptions, SoupOptions } from "./simulation.js";
export { stepBoard, stepCells } from "./step.js";
export type { StepOptions } from "./step.js";
