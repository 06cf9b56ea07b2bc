// Walks a level of game.ron. The address may name another: ?level=tower&seed=3
import { Project } from "locolib";
import { blockout, place } from "locolib/three";
import * as THREE from "three";

const [SPEED, TURN, EYES] = [6, 2.2, 1.6];

const asked = new URLSearchParams(location.search);
const project = new Project(await (await fetch("game.ron")).text());
const level = project.generator(asked.get("level") ?? "sector").generate(asked.get("seed") ?? 7);
const [walk, data] = [level.walk(), level.data()];

const rooms = blockout(level);
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(1, 3, 2);
const scene = new THREE.Scene().add(rooms, sun, new THREE.AmbientLight("white", 1));
scene.background = new THREE.Color("#182028");

/** @type {(color: string, radius: number) => THREE.Mesh} */
const ball = (color, radius) =>
  new THREE.Mesh(new THREE.SphereGeometry(radius).translate(0, 1, 0), new THREE.MeshLambertMaterial({ color }));
const placements = level.scene().placements;
const keys = new Map(placements.filter((it) => it.kind === "key").map((it) => [it.label, place(ball("gold", 0.3), it)]));
const enemies = new THREE.Group();
scene.add(enemies, ...keys.values());

const camera = new THREE.PerspectiveCamera(70, innerWidth / innerHeight, 0.05, 500);
const firstDoor = placements.find((it) => it.kind === "door" && it.room === data.start)?.position ?? walk.feet();
camera.rotation.y = Math.atan2(walk.feet().x - firstDoor.x, walk.feet().z - firstDoor.z);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

/** @type {Set<string>} */
const held = new Set();
/** @type {(...codes: string[]) => number} */
const pressed = (...codes) => Number(codes.some((code) => held.has(code)));
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("keydown", ({ code }) => {
  held.add(code);
  if (code === "KeyQ" || code === "KeyE") walk.climb(code === "KeyE");
  if (code === "Space") win();
});

function win() {
  for (const enemy of walk.living()) walk.killed(enemy.room, enemy.id);
  walk.report(data.encounters?.find((encounter) => encounter.room === walk.room)?.report ?? "");
  enemies.clear();
}

/** @param {{x: number, y: number}} player */
function drawMap(player) {
  const pen = document.querySelector("canvas")?.getContext("2d");
  if (!pen) return;
  pen.reset();
  pen.setTransform(2, 0, 0, -2, 100 - 2 * player.x, 100 + 2 * player.y);
  for (const { room, outline } of level.minimap(walk.visited).rooms) {
    pen.fillStyle = room === walk.room ? "#8bd" : "#567";
    pen.fill(new Path2D(`M${outline.map(({ x, y }) => `${x} ${y}`).join("L")}Z`));
  }
  pen.fillStyle = "white";
  pen.fillRect(player.x - 1, player.y - 1, 2, 2);
}

let last = 0;
renderer.setAnimationLoop((now) => {
  const seconds = Math.min((now - last) / 1000, 0.2);
  last = now;
  camera.rotation.y += (pressed("KeyA", "ArrowLeft") - pressed("KeyD", "ArrowRight")) * TURN * seconds;
  const stride = (pressed("KeyW", "ArrowUp") - pressed("KeyS", "ArrowDown")) * SPEED * seconds;
  const barrier = walk.step(-Math.sin(camera.rotation.y) * stride, -Math.cos(camera.rotation.y) * stride);
  camera.position.copy(walk.feet()).y += EYES;

  for (const { marker, boss } of walk.advance(seconds)) {
    const enemy = ball("crimson", boss ? 1 : 0.4);
    enemy.position.copy(level.inScene(marker));
    enemies.add(enemy);
  }
  for (const name of walk.keys) keys.get(name)?.removeFromParent();

  const room = data.rooms[walk.room];
  const news = barrier ?? (walk.isFinished ? "the goal" : `${enemies.children.length} enemies`);
  document.querySelector("output")?.replaceChildren(`Room ${room.id}, ${room.room}: ${news}`);
  drawMap(level.locate(camera.position).position);
  renderer.render(scene, camera);
});
