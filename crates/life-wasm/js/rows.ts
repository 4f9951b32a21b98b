/** Converting between rows of cells and one buffer with a byte for each cell. */

/** A board as rows from the top. `true`, and any number but 0, is alive. */
export type Rows<Cell = boolean | number> = readonly ArrayLike<Cell>[];

export function isCell(value: unknown): value is boolean | number {
  return typeof value === "boolean" || (typeof value === "number" && !Number.isNaN(value));
}

export function flatten(rows: Rows): { cells: Uint8Array; width: number; height: number } {
  const isRow = (row: unknown) => Array.isArray(row) || ArrayBuffer.isView(row);
  if (!Array.isArray(rows) || !Array.from(rows).every(isRow)) {
    throw new TypeError("a board must be an array of rows, and each row an array");
  }
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const cells = new Uint8Array(width * height);
  rows.forEach((row: ArrayLike<unknown>, y) => {
    if (row.length !== width) {
      throw new RangeError(`row ${y} has length ${row.length}, but row 0 has length ${width}`);
    }
    for (let x = 0; x < width; x++) {
      const cell = row[x];
      if (!isCell(cell)) {
        throw new TypeError(`cell ${x} of row ${y} is neither a boolean nor a number`);
      }
      // A test of the cell would be mispredicted half of the time on a soup.
      cells[y * width + x] = +(+cell !== 0);
    }
  });
  return { cells, width, height };
}

/** The cells as rows with the size of `model`, and with the type of its first cell. */
export function unflatten(cells: Uint8Array, model: Rows): (boolean | number)[][] {
  const values = typeof model[0]?.[0] === "number" ? [0, 1] : [false, true];
  return model.map(({ length: width }, y) => {
    const row = new Array<boolean | number>(width);
    for (let x = 0; x < width; x++) row[x] = values[cells[y * width + x]];
    return row;
  });
}
