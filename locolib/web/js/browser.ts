// Fetches the WebAssembly from beside this file, so that the classes work as soon as they are imported.
import init from "./locolib_web.js";

await init();

export * from "./locolib_web.js";
