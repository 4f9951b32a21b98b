/**
 * Starts the WebAssembly module. Its bytes are part of the script, so that a plain `import` works
 * in Node, in a browser and through any bundler, with no file to fetch and nothing to await.
 */

import { initSync } from "./generated/native.js";
import { base64 } from "./generated/wasm.js";

export * as native from "./generated/native.js";

const characters = atob(base64);
const module = new Uint8Array(characters.length);
for (let index = 0; index < module.length; index++) module[index] = characters.charCodeAt(index);
initSync({ module });
