// Lets `life verify` and `life bench` talk to a JavaScript function that makes the next generation:
//
//     life verify --command 'node adapter.js FILE [--function stepBoard] [--cells bool|int]'
//
// FILE does not have to export the function. Whatever it prints goes to stderr.

/** @typedef {(board: (boolean | number)[][]) => ArrayLike<boolean | number>[]} Step */

/** @type {(file: string, chosen?: string) => Promise<Step>} */
async function load(file, chosen) {
  const [fs, modules, path, url, vm] = await Promise.all([
    import("node:fs"), import("node:module"), import("node:path"), import("node:url"), import("node:vm"),
  ]);
  const [name, filename] = [chosen ?? "stepBoard", fs.realpathSync(file)];
  const source = fs.readFileSync(filename, "utf8").replace(/^\uFEFF?#!/, "//");
  const found = `(typeof ${name} === "function" ? ${name} : undefined)`;
  let step, exported;
  if (/^(import[ {*]|export )/m.test(source)) {
    // A loader hook adds an export for the function, so the file's own imports still resolve as usual.
    const { href } = url.pathToFileURL(filename);
    const opened = { format: "module", shortCircuit: true, source: `${source}\n;export const __step = ${found};` };
    const hook = `export const load = (href, context, next) =>
      href === ${JSON.stringify(href)} ? ${JSON.stringify(opened)} : next(href, context);`;
    modules.register(`data:text/javascript,${encodeURIComponent(hook)}`);
    const loaded = await import(href);
    [step, exported] = [loaded.__step ?? loaded[name], loaded.default];
  } else {
    const module = { exports: /** @type {any} */ ({}) };
    const names = ["require", "module", "exports", "__filename", "__dirname"];
    const run = vm.compileFunction(`${source}\n;return ${found};`, names, { filename });
    step = run(modules.createRequire(filename), module, module.exports, filename, path.dirname(filename));
    [step, exported] = [step ?? module.exports[name], module.exports];
  }
  if (!chosen) step ??= exported;
  if (typeof step === "function") return step;
  console.error(`${file} defines no function ${name}; name yours with --function`);
  process.exit(2);
}

async function main() {
  const { values: flags, positionals: [file] } = (await import("node:util")).parseArgs({
    allowPositionals: true,
    options: { function: { type: "string" }, cells: { type: "string" } },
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
    for (let done = 0; done < request.generations && Array.isArray(board); done++) board = step(board);
    const seconds = (performance.now() - start) / 1000;

    const isIntact = input.length === request.board.length && request.board.every(
      (row, y) => input[y].length === row.length && row.every((alive, x) => input[y][x] === cell(alive)),
    );
    const answer = !isIntact ? { error: "the function changes its input; it should make a new board" }
      : !Array.isArray(board) ? { error: `the function returned ${board}, and not an array of rows` }
      : { board: board.map((row) => Array.from(row)), seconds, threads: 1 };
    reply(`${JSON.stringify(answer)}\n`);
  }
  process.exit();
}

main();
