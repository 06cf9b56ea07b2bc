// A level in three.js.
import { BufferAttribute, BufferGeometry, Group, type Material, MathUtils, Mesh, MeshLambertMaterial, type Object3D } from "three";
import type { Level, Placement, Section } from "./locolib_web.js";

/** Floors, walls and ramps for a level or a section that has no art yet. A room's mesh is the child whose index is its id. */
export function blockout(level: Level | Section, material: Material = new MeshLambertMaterial({ vertexColors: true })): Group {
  const group = new Group();
  for (const room of level.blockout()) {
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(room.positions, 3))
      .setAttribute("normal", new BufferAttribute(room.normals, 3))
      .setAttribute("color", new BufferAttribute(room.colours, 4))
      .setIndex(new BufferAttribute(room.indices, 1));
    room.free();
    group.add(new Mesh(geometry, material));
  }
  return group;
}

/** Gives an object the name and the pose of a placement from `level.scene("gltf")`. */
export function place<T extends Object3D>(object: T, placement: Placement): T {
  object.name = placement.name;
  object.position.copy(placement.position);
  object.rotation.set(0, MathUtils.degToRad(placement.rotation), 0);
  object.scale.x = Math.abs(object.scale.x) * (placement.mirrored ? -1 : 1);
  return object;
}
