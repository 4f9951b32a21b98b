// The packed package as its users get it: installed in a new project, and then run in Node, through
// a bundler, and through TypeScript.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const project = mkdtempSync(join(tmpdir(), "life-fast-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);

write("package.json", '{ "type": "module" }');
const tarball = run("npm", "pack", "--silent", here("../pkg")).trim();
run("npm", "install", "--offline", "--silent", `./${tarball}`);

test("a plain import works in Node, and in a bundle that has no other file", () => {
  write(
    "main.js",
    'import { stepBoard } from "life-fast"; console.log(`${stepBoard([[1, 0, 1], [0, 1, 0]])}`);',
  );
  assert.equal(run("node", "main.js"), "0,1,0,0,1,0\n");
  const { outputFiles } = buildSync({
    entryPoints: [join(project, "main.js")],
    bundle: true,
    minify: true,
    write: false,
  });
  assert.equal(
    execFileSync("node", { input: outputFiles[0].text, encoding: "utf8" }),
    "0,1,0,0,1,0\n",
  );
});

test("the types need no other package, and catch a mistake", () => {
  write(
    "typed.ts",
    `import { Simulation, stepBoard, type Rows } from "life-fast";
    export const twice = (rows: Rows): Rows => stepBoard(stepBoard(rows));
    export const booleans: boolean[][] = stepBoard([[true]], { generations: 2n });
    export const numbers: number[][] = stepBoard([new Uint8Array(1)]);
    export const width: number = new Simulation(numbers, { edges: "wrap" }).bounds.width;
    // @ts-expect-error
    stepBoard([["X"]]);`,
  );
  const options = [
    "--noEmit",
    "--strict",
    "--module",
    "node16",
    "--target",
    "es2020",
    "--lib",
    "es2020",
  ];
  run(here("../node_modules/.bin/tsc"), ...options, "typed.ts");
});

test("the examples of the manual print what their comments say", () => {
  for (const page of ["README.md", "docs/javascript.md"]) {
    const examples = [
      ...readFileSync(here(`../../../${page}`), "utf8").matchAll(/```js\n(.*?)```/gs),
    ];
    assert.ok(examples.length > 0);
    for (const [, example] of examples) {
      // Node has no canvas.
      write(
        "example.js",
        `globalThis.ImageData = class { constructor(width, height) {
        Object.assign(this, { width, height, data: new Uint8ClampedArray(4 * width * height) }); } };\n${example}`,
      );
      const said = [...example.matchAll(/console\.log\(.*\/\/ (.*)/g)].map(([, output]) => output);
      const withoutSpaces = (text) => text.replace(/\s/g, "");
      assert.equal(withoutSpaces(run("node", "example.js")), withoutSpaces(said.join("")));
    }
  }
});
