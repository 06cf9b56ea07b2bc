// Builds the package into `dist`. LOCO_PROFILE=web-test gives a quick build in place of a small and fast one.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import process from "node:process";
import { compileFromFile } from "json-schema-to-typescript";

/** @type {(program: string, ...args: string[]) => void} */
const run = (program, ...args) => void execFileSync(program, args, { stdio: ["ignore", 2, 2] });

const triple = "wasm32-unknown-unknown";
const profile = process.env.LOCO_PROFILE ?? "web";
const target = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");
const module = resolve(target, triple, profile, "locolib_web.wasm");

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
run("cargo", "build", "--locked", "--target", triple, "--profile", profile, "--target-dir", target);
run("cargo", "run", "--locked", "--manifest-path", "bindgen/Cargo.toml", "--target-dir", target, "--", module, "dist");
for (const name of ["event", "level", "scene"]) {
  const options = { additionalProperties: false, bannerComment: "" };
  writeFileSync(`dist/${name}.d.ts`, await compileFromFile(`../../schemas/${name}.schema.json`, options));
}
run(process.execPath, createRequire(import.meta.url).resolve("typescript/bin/tsc"), "--project", "js");
