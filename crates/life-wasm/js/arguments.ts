/** Checking what the user passes. WebAssembly itself would silently round it or wrap it around. */

/** A whole number. Use a `bigint` beyond 2^53. */
export type Integer = number | bigint;

function typeOf(value: unknown): string {
  return value === null ? "null" : typeof value;
}

function integer(name: string, value: Integer, least: bigint, end: bigint): bigint {
  if (typeof value !== "number" && typeof value !== "bigint") {
    throw new TypeError(`${name} must be a number, not ${typeOf(value)}`);
  }
  if ((typeof value === "number" && !Number.isInteger(value)) || value < least || value >= end) {
    throw new RangeError(
      `${name} must be a whole number from ${least} to ${end - 1n}, not ${value}`,
    );
  }
  return BigInt(value);
}

export function count(name: string, value: Integer): bigint {
  return integer(name, value, 0n, 2n ** 64n);
}

export function coordinate(name: string, value: Integer): bigint {
  return integer(name, value, -(2n ** 62n), 2n ** 62n);
}

export function text<T extends string | undefined>(name: string, value: T): T {
  if (value !== undefined && typeof value !== "string") {
    throw new TypeError(`${name} must be a string, not ${typeOf(value)}`);
  }
  return value;
}

/** The same memory as a `Uint8Array`. */
export function bytes(name: string, array: Uint8Array | Uint8ClampedArray): Uint8Array {
  if (!ArrayBuffer.isView(array) || array.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError(`${name} must be a Uint8Array`);
  }
  return new Uint8Array(array.buffer, array.byteOffset, array.length);
}

/** Refuses a misspelt option, which would otherwise give a wrong board with no sign of it. */
export function options<T extends object>(given: T, known: readonly (keyof T & string)[]): T {
  if (typeOf(given) !== "object") {
    throw new TypeError(`the options must be an object, not ${typeOf(given)}`);
  }
  const unknown = Object.keys(given).find((key) => !known.some((name) => name === key));
  if (unknown !== undefined) {
    throw new TypeError(`${JSON.stringify(unknown)} is none of the options ${known.join(", ")}`);
  }
  return given;
}
