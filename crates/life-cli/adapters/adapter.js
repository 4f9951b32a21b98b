// Lets `life verify` and `life bench` talk to a JavaScript function that makes the next generation:
//
//     life verify --command 'node adapter.js FILE [--function stepBoard] [--cells bool|int]'
//
// FILE need export nothing. Whatever it prints goes to stderr.

/** @typedef {(board: (boolean | number)[][]) => ArrayLike<boolean | number>[]} Step */

/** @type {(file: string, name: string) => Promise<Step>} */
async function load(file, name) {
  const [fs, { createRequire }, path, vm] = await Promise.all([
    import("node:fs"), import("node:module"), import("node:path"), import("node:vm"),
  ]);
  const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF?#!/, "//");
  const found = `(typeof ${name} === "function" ? ${name} : undefined)`;
  const filename = path.resolve(file);
  const module = { exports: /** @type {any} */ ({}) };
  let step;
  if (/^(import[ {*]|export )/m.test(source)) {
    const loaded = await import((await import("node:url")).pathToFileURL(filename).href).catch(() => ({}));
    const opened = `data:text/javascript,${encodeURIComponent(`${source}\n;export const __step = ${found};`)}`;
    step = loaded[name] ?? loaded.default ?? (await import(opened)).__step;
  } else {
    const names = ["require", "module", "exports", "__filename", "__dirname"];
    const run = vm.compileFunction(`${source}\n;return ${found};`, names, { filename });
    step = run(createRequire(filename), module, module.exports, filename, path.dirname(filename));
    step ??= module.exports[name] ?? module.exports;
  }
  if (typeof step === "function") return step;
  console.error(`${file} defines no function ${name}; name yours with --function`);
  process.exit(2);
}

async function main() {
  const { values: flags, positionals: [file] } = (await import("node:util")).parseArgs({
    allowPositionals: true,
    options: { function: { type: "string", default: "stepBoard" }, cells: { type: "string" } },
  });
  const reply = process.stdout.write.bind(process.stdout);
  process.stdout.write = /** @type {any} */ (process.stderr.write.bind(process.stderr));
  const step = await load(file, flags.function);
  const cell = flags.cells === "int" ? Number : Boolean;

  for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
    const request = /** @type {{board: boolean[][], generations: number}} */ (JSON.parse(line));
    const input = request.board.map((row) => row.map((alive) => cell(alive)));
    let board = /** @type {any[]} */ (input);
    const start = performance.now();
    for (let done = 0; done < request.generations; done++) board = step(board);
    const seconds = (performance.now() - start) / 1000;

    const isIntact = input.length === request.board.length && request.board.every(
      (row, y) => input[y].length === row.length && row.every((alive, x) => input[y][x] === cell(alive)),
    );
    const answer = isIntact
      ? { board: board?.map?.((row) => Array.from(row)) ?? null, seconds, threads: 1 }
      : { error: `${flags.function} changes its input; it should make a new board and return that` };
    reply(`${JSON.stringify(answer)}\n`);
  }
  process.exit();
}

main();
