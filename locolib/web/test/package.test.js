// Runs in a folder that has the packed package installed, beside the sample, with `locogen` on the path.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { NavMesh, Project, TileKit } from "locolib";
import { blockout, place } from "locolib/three";
import { Box3, Object3D, Raycaster, Vector3 } from "three";

/** @type {(command: string) => string[]} */
const native = (command) =>
  execFileSync("locogen", command.split(" "), { encoding: "utf8", maxBuffer: 2 ** 30 }).trimEnd().split("\n");

const project = new Project(readFileSync("game.ron", "utf8"));
const sector = project.generator("sector");

test("every recipe gives the native levels, byte for byte", () => {
  const levels = project.levels.flatMap((name) => {
    const generator = project.generator(name);
    return native(`generate game.ron --level ${name} --seeds 0..100`).map((json, seed) => {
      const level = generator.generate(seed);
      assert.equal(level.toJson(), json);
      assert.equal(level.fingerprint, JSON.parse(json).fingerprint);
      return level.data();
    });
  });
  // Closing a loop is arithmetic of its own.
  assert(levels.some(({ doors, rooms }) => doors.length >= rooms.length));
});

test("missions give the native events", () => {
  for (const mission of ["first_run", "last_stop"]) {
    for (const seed of [0, 1, 2]) {
      const events = native(`play game.ron --mission ${mission} --seed ${seed} --skill average --events`);
      assert.deepEqual(project.play(mission, seed, "average"), JSON.parse(`[${events}]`));
    }
  }
});

test("a seed is exact or refused", () => {
  const [largest] = native("generate game.ron --level sector --seed 18446744073709551615");
  assert.equal(sector.generate(2n ** 64n - 1n).toJson(), largest);
  assert.equal(sector.generate("18446744073709551615").toJson(), largest);
  for (const seed of [-1, 0.5, 2 ** 53, Number.NaN, -1n, 2n ** 64n, "", "seven"]) {
    assert.throws(() => sector.generate(seed), /a seed is a whole number/);
  }
});

test("errors name their cause, and leave all as it was", () => {
  const level = sector.generate(7);
  assert.throws(() => new Project("(format: 1,\n tolerence: 1)"), /line 2.*did you mean `tolerance`/s);
  assert.throws(() => project.generator("sectr"), /did you mean `sector`/);
  assert.throws(() => level.scene("godot-2d", 0), /above 0/);
  // @ts-expect-error: a point of the scene is no place in the level.
  assert.throws(() => level.roomAt({ x: 0, y: 0, z: 0 }), /position/);
  // @ts-expect-error: there is no such preset.
  assert.throws(() => level.scene("three"), /`three` is none of .*gltf/);
  assert.deepEqual(project.check(), []);
  assert.equal(project.parseLevel(level.toJson()).fingerprint, level.fingerprint);
});

test("a level over frames is the same, and a redraw keeps its rooms", () => {
  const [level, generation] = [sector.generate(7), sector.start(7)];
  let stepped = generation.step(1);
  assert.equal(stepped, undefined);
  while (!stepped) stepped = generation.step(10);
  assert.equal(stepped.toJson(), level.toJson());
  const redrawn = sector.redraw(level, [2], 9);
  assert.deepEqual(redrawn.data().rooms[2].outline, level.data().rooms[2].outline);
  assert.notEqual(redrawn.fingerprint, level.fingerprint);
  assert.notEqual(sector.swap(level, 2, 9).data().rooms[2].room, level.data().rooms[2].room);
});

test("the scene is the exported one, and the blockout stands on it", () => {
  const level = project.generator("tower").generate(7);
  const exported = JSON.parse(native("export level game.ron --level tower --seed 7 --format json --preset gltf").join(""));
  assert.deepEqual(level.scene(), exported);
  blockout(level).children.forEach((mesh, id) => {
    const [room, box] = [level.scene().placements[id], new Box3().setFromObject(mesh)];
    const outline = new Box3().setFromPoints((room.outline ?? []).map((corner) => new Vector3().copy(corner)));
    assert(box.clone().expandByScalar(1e-3).containsBox(outline) && outline.max.x + 1e-3 > box.max.x);
    assert.deepEqual({ ...place(new Object3D(), room).position }, room.position);
  });
});

test("queries agree with each other", () => {
  const level = project.generator("hive").generate(7);
  const [{ start, goal, keys, doors }, mesh] = [level.data(), new NavMesh(level, 0.3)];
  const names = keys.map((key) => key.name);
  const [from, to] = [mesh.randomPoint(start, 1), mesh.randomPoint(goal, 2)];
  assert(from && to);
  assert.equal(level.roomAt(level.locate(level.inScene(to))), goal);
  assert.equal(level.route(start, goal), null);
  assert.equal(mesh.path(from, to), null);
  assert.equal(mesh.path(from, to, names)?.at(-1)?.room, goal);
  assert(level.neighbours(start).includes(level.route(start, goal, names)?.rooms[1] ?? -1));
  assert.equal(level.within(start, 1).length, level.neighbours(start).length + 1);
  assert.deepEqual(level.visibleFrom(from, [...doors.keys()]), [start]);
  assert(level.visibleFrom(from).length > 1 && level.walls(start).length > 3);
  assert.deepEqual(level.minimap([start]).rooms, [{ room: start, outline: level.data().rooms[start].outline }]);
});

test("a fight shuts the doors until it is won, also after a save", () => {
  const level = sector.generate(7);
  const fight = level.data().encounters?.find((encounter) => encounter.objective === "clear");
  assert(fight);
  let walk = level.walk();
  assert(walk.teleport(fight.room));
  assert.equal(level.roomAt(level.locate(walk.feet())), fight.room);
  const enemies = walk.advance(5);
  walk = project.loadWalk(walk.save());
  assert(enemies.length > 0);
  assert.deepEqual(walk.living(), enemies);
  assert.throws(() => walk.goThrough(fight.shuts[0]), /objective/);
  for (; walk.progress < 1; walk.advance(1)) for (const { room, id } of walk.living()) walk.killed(room, id);
  assert.equal(walk.barrier(fight.shuts[0]), undefined);
});

test("a spawner brings the native enemies, across a save", () => {
  let spawner = project.spawner("tower_defence", 7, 2);
  const came = [];
  while (!spawner.isCleared) {
    for (const { id, enemy, lane } of spawner.advance(5)) {
      came.push(`${enemy} ${lane}`);
      spawner.killed(id);
    }
    const save = spawner.save();
    spawner = project.spawner("tower_defence", 0);
    spawner.load(save);
  }
  const expected = JSON.parse(`[${native("spawns game.ron --mission tower_defence --seed 7 --players 2 --lifetime 2")}]`);
  assert.deepEqual(came.sort(), expected.map((/** @type {Record<string, string>} */ it) => `${it.enemy} ${it.lane}`).sort());
});

test("a stream gives the native sections, across a save", () => {
  const generator = project.generator("endless");
  let stream = generator.stream(7, 3);
  for (const json of native("stream game.ron --level endless --seed 7 --sections 12 --behind 3")) {
    while (!stream.step(100));
    assert.equal(stream.next().inWorld().toJson(), json);
    stream = generator.resume(stream.save());
  }
  assert.deepEqual(stream.sections().map((section) => section.number), [8, 9, 10, 11]);
});

test("each room of a stream is placed once, and its doorways are open from both sides", () => {
  const stream = project.generator("endless").stream(7);
  const sections = [stream.next(), stream.next(), stream.next(), stream.next()];
  const meshes = sections.flatMap((section) => {
    const group = blockout(section);
    group.position.copy(section.origin());
    group.updateMatrixWorld();
    const placed = section.scene().placements.filter((it) => it.kind === "room").map((it) => it.room);
    const { rooms, goal } = section.level().data();
    assert.deepEqual(placed, rooms.map((room) => room.id).filter((id) => id !== goal));
    return group.children;
  });
  for (const section of sections.slice(0, -1)) {
    for (const door of section.inWorld().scene().placements.filter((it) => it.kind === "door")) {
      const ahead = new Vector3(1, 0, 0).applyEuler(place(new Object3D(), door).rotation);
      const before = new Vector3(0, 1, 0).add(door.position).addScaledVector(ahead, -0.4);
      assert.deepEqual(new Raycaster(before, ahead, 0, 0.8).intersectObjects(meshes), []);
      for (const side of [before, before.clone().addScaledVector(ahead, 0.8)]) {
        const floors = new Raycaster(side, new Vector3(0, -1, 0), 0, 1.1).intersectObjects(meshes);
        assert.equal(new Set(floors.map((hit) => hit.object)).size, 1);
      }
    }
  }
});

test("a tile map has floor under every door", () => {
  const [level, path] = [project.generator("crypt").generate(5), "sample_tiles/crypt.tmx"];
  const kit = new TileKit(project, new Map([[path, readFileSync(path)]]));
  const map = kit.compose(level);
  const { first, size, cellSize, pixelsPerUnit } = map.data();
  for (const door of level.data().doors) {
    const { x, y } = level.inScene(door, "godot-2d", pixelsPerUnit);
    const cell = (Math.floor(y / cellSize[1]) - first[1]) * size[0] + Math.floor(x / cellSize[0]) - first[0];
    assert(map.ground()[cell] === 1 && map.tiles(0)[cell] > 0);
  }
  assert.notDeepEqual(NavMesh.withTiles(level, 0.3, kit).triangles(0), new NavMesh(level, 0.3).triangles(0));
  assert.throws(() => new TileKit(project, new Map([[path, new Uint8Array([60])]])).compose(level), /crypt\.tmx/);
});
