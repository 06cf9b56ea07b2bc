// Node cannot fetch a file.
import { readFileSync } from "node:fs";
import { initSync } from "./locolib_web.js";

initSync({ module: readFileSync(new URL("locolib_web_bg.wasm", import.meta.url)) });

export * from "./locolib_web.js";
