// The package's part of `cargo bench -p locogen --bench interfaces`, whose rust.rs has the same cases.
// It takes a case and a size, runs in the folder of the inputs, and prints the median CPU time in nanoseconds.
import { readFileSync } from "node:fs";
import process from "node:process";
import { NavMesh, Project, TileKit } from "locolib";

const size = Number(process.argv[3]);
const text = readFileSync("game.ron", "utf8");
const project = new Project(text);
const descent = () => project.generator("descent");

/** Each prepares, and gives the work that is timed. @type {Record<string, () => () => unknown>} */
const cases = {
  generate() {
    const generator = descent();
    let seed = 0;
    return () => generator.generate(seed++).free();
  },
  check: () => () => {
    const opened = new Project(text);
    opened.check();
    opened.free();
  },
  play: () => () => project.play("long", 0, "average"),
  walk() {
    const level = descent().generate(1);
    return () => {
      const walk = level.walk();
      for (let door = 0; door < size - 1; door++) {
        walk.goThrough(door);
        while (walk.progress < 1) for (const enemy of walk.advance(1)) walk.killed(enemy.room, enemy.id);
      }
      walk.free();
    };
  },
  scene() {
    const level = descent().generate(1);
    return () => level.scene();
  },
  compose() {
    const path = "sample_tiles/crypt.tmx";
    const [kit, level] = [new TileKit(project, new Map([[path, readFileSync(path)]])), descent().generate(1)];
    return () => kit.compose(level).free();
  },
  blockout() {
    const level = descent().generate(1);
    return () => {
      for (const mesh of level.blockout()) mesh.free();
    };
  },
  spawnInLanes: () => () => {
    const spawner = project.spawner("long", 0);
    for (let frame = 0; frame < 60 * size; frame++) {
      for (const enemy of spawner.advance(1 / 60)) spawner.killed(enemy.id);
    }
    spawner.free();
  },
  // A level keeps its index, so these two make it only once.
  query() {
    const level = descent().generate(1);
    const places = level.data().doors.map((door) => ({ position: door.position }));
    return () => places.map((place) => [level.roomAt(place), level.visibleFrom(place)]);
  },
  path() {
    const level = descent().generate(1);
    const { start, goal } = level.data();
    return () => {
      const mesh = new NavMesh(level, 0.4);
      const [from, to] = [start, goal].map((room) => mesh.randomPoint(room, 1));
      if (!from || !to || !mesh.path(from, to)) throw new Error("there is no path");
      mesh.free();
    };
  },
  stream() {
    const generator = project.generator("endless");
    return () => {
      const stream = generator.stream(7);
      for (let section = 0; section < size; section++) stream.next().free();
      stream.free();
    };
  },
  swap() {
    const generator = descent();
    const level = generator.generate(1);
    let turn = 0;
    return () => {
      try {
        generator.swap(level, 1 + (turn++ % 98), 1).free();
      } catch {
        // Some rooms have no other that fits.
      }
    };
  },
};

const work = cases[process.argv[2]]();
const times = [];
// The first runs are of code that is not yet optimised, so there are more than in Rust.
for (const begun = performance.now(); times.length < 9 || performance.now() - begun < 1000; ) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  times.push(1000 * (user + system));
}
console.log(times.sort((a, b) => a - b)[times.length >> 1]);
