// Runs a soup with a pixel for each cell. A click drops a glider.
import { Simulation } from "life-fast";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const button = /** @type {HTMLButtonElement} */ (document.querySelector("button"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const sim = Simulation.soup(canvas.width, canvas.height, { seed: 1, edges: "wrap" });
const image = context.createImageData(canvas.width, canvas.height);
let isRunning = true;

function frame() {
  if (isRunning) sim.advance();
  sim.draw(image, { dead: [16, 20, 28], alive: [255, 214, 102] });
  context.putImageData(image, 0, 0);
  output.value = `generation ${sim.generation}, ${sim.population} cells`;
  requestAnimationFrame(frame);
}
frame();

button.addEventListener("click", () => {
  isRunning = !isRunning;
  button.textContent = isRunning ? "Pause" : "Run";
});

canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const [x, y] = [Math.min(offsetX, canvas.width - 3), Math.min(offsetY, canvas.height - 3)];
  sim.write({ x, y, width: 3, height: 3 }, Uint8Array.of(0, 1, 0, 0, 0, 1, 1, 1, 1));
});
