// Checks the files that engines.sh has put beside it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import { drawLevel, parseLevel } from "./web/level.js";

const require = createRequire(import.meta.url);

/** @type {(extension: string) => string[]} */
const exported = (extension) => [
  `awkward${extension}`,
  ...readdirSync("sample").filter((name) => name.endsWith(extension)).map((name) => `sample/${name}`),
];
const level = parseLevel(readFileSync("godot-2d.json", "utf8"));

test("the glTF validator finds no error and no warning", async () => {
  for (const file of [".gltf", ".glb"].flatMap(exported)) {
    const { issues, info } = await require("gltf-validator").validateBytes(new Uint8Array(readFileSync(file)));
    assert.equal(issues.numErrors + issues.numWarnings, 0, `${file}: ${JSON.stringify(issues.messages.slice(0, 5))}`);
    assert.ok(info.totalTriangleCount > 100, file);
  }
});

test("Tiled draws the rooms inside the picture", () => {
  for (const file of exported(".tmx.png")) {
    /** @type {{data: Buffer, width: number, height: number}} */
    const { data, width, height } = require("pngjs").PNG.sync.read(readFileSync(file));
    let drawn = 0;
    for (let pixel = 0; pixel < width * height; pixel++) {
      if (data[4 * pixel + 3] === 0) continue;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      assert.ok(x > 0 && y > 0 && x < width - 1 && y < height - 1, `${file} is cut off at ${x}, ${y}`);
      drawn++;
    }
    assert.ok(drawn > 2000, `${file} has ${drawn} pixels`);
  }
});

test("Tiled reads every object, and text as text", () => {
  /** @typedef {{x: number, y: number, properties: {name: string, value: unknown}[]}} MapObject */
  /** @type {{layers: {objects: MapObject[]}[]}} */
  const map = JSON.parse(readFileSync("awkward.tmx.json", "utf8"));
  const objects = map.layers.flatMap((layer) => layer.objects);
  assert.equal(objects.length, level.placements.length);
  for (const [index, { position }] of level.placements.entries()) {
    assert.ok(Math.hypot(objects[index].x - position.x, objects[index].y - position.y) < 1e-3);
  }
  const start = new Map(objects[0].properties.map(({ name, value }) => [name, value]));
  assert.deepEqual([start.get("label"), start.get("]\n[node]"), start.get("on")], ['../部屋 "one" <b>', "</svg>", true]);
});

test("the web page draws every placement on its canvas", () => {
  let shapes = 0;
  /** @type {(x: number, y: number) => void} */
  const inside = (x, y) => assert.ok(x > 0 && x < 800 && y > 0 && y < 600);
  const nothing = () => {};
  const pen = {
    ...{ beginPath: nothing, closePath: nothing, fill: nothing, clearRect: nothing, lineTo: inside, arc: inside },
    ...{ fillStyle: "", strokeStyle: "", lineWidth: 0 },
    stroke() {
      assert.match(pen.strokeStyle, /^#[0-9a-f]{6}$/);
      shapes++;
    },
  };
  drawLevel(pen, level, { width: 800, height: 600 });
  assert.equal(shapes, level.placements.length);
  assert.throws(() => parseLevel(readFileSync("godot-3d.json", "utf8")), /--preset godot-2d/);
});
