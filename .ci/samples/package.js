// Runs the manual's samples of the npm package in Node.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { NavMesh, Project } from "locolib";
import { blockout, place } from "locolib/three";
import * as THREE from "three";

const project = new Project(readFileSync("game.ron", "utf8"));
const level = project.generator("sector").generate(7);
const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera()];
const models = new Map(level.data().rooms.map((room) => [room.asset, new THREE.Object3D()]));
camera.position.copy(level.walk().feet());

// sample: docs/engines/web.md js 2
assert.equal(scene.children.length, level.data().rooms.length);

// sample: docs/engines/web.md js 3
assert(room === level.data().start && seen.includes(room) && path);

scene.clear();
// sample: docs/engines/web.md js 4
for (let frame = 0; frame < 1000; frame++) update(Math.floor(frame / 100));
assert.equal(scene.children.length, 5);
