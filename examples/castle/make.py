"""Makes the models of the sample `castle`: python3 examples/castle/make.py locolib/samples/sample_models"""

import math
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path

from glb import Material, Mesh, Node, Point, glb

SLAB, WALL, THICKNESS, DOORWAY, LINTEL = 0.3, 2.9, 0.4, 3.2, 2.5
STOREY = SLAB + WALL


def masonry(x: int, y: int, width: int, height: int, stagger: int) -> float:
    """Stones of one size in staggered rows, each with a shade of its own."""
    x = (x + y // height * stagger) % 32
    shade = zlib.crc32(f"{x // width} {y // height}".encode()) % 7 / 40
    return 0.62 if x % width == 0 or y % height == 0 else 0.83 + shade


BRICK = Material("brick", (196, 200, 218), lambda x, y: masonry(x, y, 16, 8, 8))
FLAGS = Material("flagstones", (206, 184, 150), lambda x, y: masonry(x, y, 16, 16, 0))
PLANKS = Material("planks", (178, 124, 76), lambda x, y: masonry(x, y, 32, 4, 11))
GRASS = Material("grass", (116, 176, 84), lambda x, y: 0.85 + zlib.crc32(bytes([x // 2, y // 2] * 3)) % 5 / 30)
COPING = Material("coping", (92, 98, 126))
STONE = Material("stone", (208, 208, 216))
WOOD = Material("wood", (134, 86, 50))
IRON = Material("iron", (62, 62, 72))
RED = Material("red", (182, 44, 54))
BLUE = Material("blue", (56, 96, 180))
GOLD = Material("gold", (244, 196, 70))
WATER = Material("water", (80, 176, 226))
LEAVES = Material("leaves", (58, 134, 70))
FLAME = Material("flame", (255, 170, 50), glows=True)

O = (0.0, 0.0)  # noqa: E741
PILLAR = (
    Mesh("pillar").box(STONE, O, (0.9, 0.9), 0, 0.3).drum(STONE, 0.36, 0.3, 2.6).box(STONE, O, (0.9, 0.9), 2.6, WALL)
)
BARREL = Mesh("barrel").drum(WOOD, 0.45, 0, 1.1).drum(IRON, 0.48, 0.45, 0.6)
CRATE = Mesh("crate").box(PLANKS, O, (1.1, 1.1), 0, 1.1)
CHEST = Mesh("chest").box(WOOD, O, (0.7, 1.2), 0, 0.5).box(GOLD, O, (0.76, 1.26), 0.5, 0.7)
TABLE = Mesh("table").box(IRON, O, (3, 0.4), 0, 0.7).box(WOOD, O, (4, 1.3), 0.7, 0.85)
TREE = Mesh("tree").drum(WOOD, 0.2, 0, 1.3).drum(LEAVES, 1.1, 1.3, 2.1).drum(LEAVES, 0.7, 2.1, 2.8)
FOUNTAIN = Mesh("fountain").drum(STONE, 1.6, 0, 0.6).drum(WATER, 1.3, 0.6, 0.62).drum(STONE, 0.3, 0.6, 1.6)
BRAZIER = Mesh("brazier").drum(IRON, 0.3, 0, 0.9).drum(FLAME, 0.4, 0.9, 1.3)
THRONE = Mesh("throne").box(GOLD, O, (1.2, 1.4), 0, 0.6, RED).box(GOLD, (-0.7, 0), (0.2, 1.4), 0, 2.2)
# These stand against a wall, and face along x.
TORCH = Mesh("torch").box(IRON, (0.1, 0), (0.2, 0.12), 1.6, 2).box(FLAME, (0.13, 0), (0.26, 0.26), 2, 2.35)
BANNER = Mesh("banner").box(RED, (0.04, 0), (0.08, 1.1), 1.05, 2.6).box(GOLD, (0.06, 0), (0.12, 0.4), 1.7, 2.1)
SHELF = Mesh("shelf").box(WOOD, (0.25, 0), (0.5, 3), 0, 2.3)
for row, books in enumerate([RED, BLUE, LEAVES]):
    SHELF.box(books, (0.3, 0), (0.5, 2.7), 0.25 + 0.68 * row, 0.7 + 0.68 * row)


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def shell(outline: Sequence[Point], doors: Sequence[int], floor: Material, lintels: bool = True) -> Mesh:
    """A floor and walls inside a convex outline, with a doorway in the middle of each of the edges `doors`."""
    mesh = Mesh("shell").prism(BRICK, outline, -SLAB, 0, floor)
    edges = list(zip(outline, [*outline[1:], outline[0]], strict=True))
    inward = [((a[1] - b[1]) / math.dist(a, b), (b[0] - a[0]) / math.dist(a, b)) for a, b in edges]
    inner = []
    for (x, y), (ax, ay), (bx, by) in zip(outline, [inward[-1], *inward[:-1]], inward, strict=True):
        mitre = THICKNESS / (1 + ax * bx + ay * by)
        inner.append((x + (ax + bx) * mitre, y + (ay + by) * mitre))
    for edge, (a, b) in enumerate(edges):
        inner_a, inner_b = inner[edge], inner[(edge + 1) % len(inner)]
        if edge not in doors:
            mesh.prism(BRICK, [a, b, inner_b, inner_a], 0, WALL, COPING)
            continue
        left, right = (between(a, b, 0.5 + sign * DOORWAY / 2 / math.dist(a, b)) for sign in (-1, 1))
        inner_left, inner_right = (
            (x + inward[edge][0] * THICKNESS, y + inward[edge][1] * THICKNESS) for x, y in (left, right)
        )
        for jamb in [a, left, inner_left, inner_a], [right, b, inner_b, inner_right]:
            mesh.prism(BRICK, list(dict.fromkeys((round(x, 3), round(y, 3)) for x, y in jamb)), 0, WALL, COPING)
        if lintels:
            mesh.prism(STONE, [left, right, inner_right, inner_left], LINTEL, WALL, COPING)
    return mesh


def rectangle(width: float, depth: float) -> list[Point]:
    """Its edges are south, east, north and west."""
    return [(-width / 2, -depth / 2), (width / 2, -depth / 2), (width / 2, depth / 2), (-width / 2, depth / 2)]


def put(mesh: Mesh, *places: Point, degrees: float = 0) -> list[Node]:
    return [Node(mesh.name, mesh, (*place, 0), degrees) for place in places]


def mark(tag: str, *places: Point) -> list[Node]:
    return [Node(tag, None, (*place, 0)) for place in places]


def corners(x: float, y: float) -> list[Point]:
    return rectangle(2 * x, 2 * y)


def on_walls(mesh: Mesh, half_width: float, *along: float) -> list[Node]:
    """Against the west wall and the east one."""
    x = half_width - THICKNESS
    return put(mesh, *((-x, y) for y in along)) + put(mesh, *((x, y) for y in along), degrees=180)


def stairs() -> Mesh:
    mesh = Mesh("shell").box(BRICK, O, (4, 8), -SLAB, 0, FLAGS)
    for step in range(1, 17):
        start, end = -3.2 + 0.375 * (step - 1), 4 if step == 16 else -3.2 + 0.375 * step
        mesh.box(STONE, (0, (start + end) / 2), (DOORWAY, end - start), 0, STOREY * step / 16, FLAGS)
    for x in -1.8, 1.8:
        for part in range(4):
            mesh.box(BRICK, (x, 2 * part - 3), (THICKNESS, 2), 0, WALL + STOREY * part / 3, COPING)
    return mesh


def models() -> dict[str, bytes]:
    octagon: list[Point] = [(-3, -6), (3, -6), (6, -3), (6, 3), (3, 6), (-3, 6), (-6, 3), (-6, -3)]
    apse: list[Point] = [(-6, -6), (6, -6), (6, 6), (2, 10), (-2, 10), (-6, 6)]
    square, cell, every = rectangle(12, 12), rectangle(4, 4), [0, 1, 2, 3]
    hall = shell(rectangle(12, 20), every, FLAGS).box(GOLD, O, (3.2, 17), 0, 0.02).box(RED, O, (2.8, 16.6), 0, 0.04)
    rooms: dict[str, tuple[str, Mesh, list[Node]]] = {
        "courtyard": (
            "start",
            shell(square, every, GRASS).box(FLAGS, O, (3.2, 11.2), 0, 0.03),
            put(TREE, *corners(3.8, 3.8)) + mark("player", O),
        ),
        "great_hall": (
            "hall",
            hall,
            put(PILLAR, *corners(3, 3), *corners(3, 7))
            + on_walls(BANNER, 6, -5, 5)
            + mark("spawn", *corners(4.5, 8.5))
            + mark("key", O),
        ),
        "fountain": (
            "hall",
            shell(octagon, [0, 2, 4, 6], FLAGS),
            put(FOUNTAIN, O) + put(BRAZIER, *corners(3.5, 3.5)) + mark("spawn", (0, 3), (0, -3)),
        ),
        "library": (
            "hall",
            shell(square, [0, 1, 2], PLANKS).box(BLUE, O, (6, 4), 0, 0.03),
            put(SHELF, (-5.6, -3.5), (-5.6, 0), (-5.6, 3.5))
            + on_walls(SHELF, 6, -3.7, 3.7)[2:]
            + put(TABLE, O)
            + mark("spawn", (-3, 4), (-3, -4)),
        ),
        "store": (
            "store",
            shell(rectangle(8, 8), [0], PLANKS),
            put(BARREL, (-2.9, 2.9), (-1.9, 3), (-3, 1.8), (3, -2.8))
            + put(CRATE, (2.9, 2.9), (2.9, 1.6))
            + mark("loot", (0.3, 2.8), (-2.8, -1))
            + mark("key", O),
        ),
        "throne_room": (
            "goal",
            shell(apse, [0], FLAGS).box(RED, (0, 0.5), (2.8, 12), 0, 0.03),
            put(THRONE, (0, 7.5), degrees=-90)
            + put(BRAZIER, (-2.4, 7), (2.4, 7))
            + put(PILLAR, *corners(3.2, 2.8))
            + on_walls(BANNER, 6, -3, 0, 3)
            + mark("spawn", (0, 4)),
        ),
        "corridor": ("corridor", shell(cell, [0, 2], FLAGS, False), on_walls(TORCH, 2, 0)),
        "corner": ("corridor", shell(cell, [0, 1], FLAGS, False), on_walls(TORCH, 2, 0)[:1]),
        "junction": ("corridor", shell(cell, [0, 1, 2], FLAGS, False), on_walls(BANNER, 2, 0)[:1]),
        "stairs": ("stairs", stairs(), []),
    }
    files = {name: glb(Node(name, mesh, extras={"type": kind}), parts) for name, (kind, mesh, parts) in rooms.items()}
    wall = Mesh("wall").box(BRICK, (-THICKNESS / 2, 0), (THICKNESS, DOORWAY), 0, WALL, COPING)
    return files | {"wall": glb(Node("wall", wall)), "chest": glb(Node("chest", CHEST))}


if __name__ == "__main__":
    for name, data in models().items():
        Path(sys.argv[1], f"{name}.glb").write_bytes(data)
