// A plain stepper, which shares nothing with the engine, and boards to try it on.

export const GLIDER = [
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
];

export function plainStep(rows, { generations = 1, rule = "B3/S23", edges = "dead" } = {}) {
  const [births, survivals] = rule.split("/");
  const wrap = (at, length) => (edges === "wrap" ? (at + length) % length : at);
  for (let done = 0; done < generations; done++) {
    rows = rows.map((row, y, all) =>
      row.map((cell, x) => {
        let count = -cell;
        for (const down of [-1, 0, 1]) {
          for (const right of [-1, 0, 1]) {
            count += all[wrap(y + down, all.length)]?.[wrap(x + right, row.length)] ?? 0;
          }
        }
        return Number((cell ? survivals : births).includes(count));
      }),
    );
  }
  return rows;
}

let state = 1;

/** A whole number below `end`, from a fixed seed. */
export function random(end) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * end);
}

export function randomRows(width, height) {
  return Array.from({ length: height }, () => Array.from({ length: width }, () => random(2)));
}

export function randomSettings() {
  const digits = () => [..."012345678"].filter(() => random(2)).join("");
  const rule = random(2) ? "B3/S23" : `B${digits()}/S${digits()}`;
  return { rule, edges: random(2) ? "dead" : "wrap" };
}

export const bytesOf = (rows) => Uint8Array.from(rows.flat(2));
