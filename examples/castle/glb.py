"""Writes small GLB files: flat faces, plain or textured, and nodes that share meshes."""

import json
import math
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

Point = tuple[float, float]
Vertex = tuple[float, float, float]  # x right, y away, z up
Colour = tuple[int, int, int]

TEXELS = 32
METRES_PER_TEXTURE = 2.0


@dataclass(frozen=True)
class Material:
    name: str
    colour: Colour
    # How bright each texel is, from 0 to 1.
    pattern: Callable[[int, int], float] | None = None
    glows: bool = False


@dataclass
class Mesh:
    name: str
    faces: dict[Material, list[Sequence[Vertex]]] = field(default_factory=dict)

    def face(self, material: Material, corners: Sequence[Vertex]) -> None:
        """Adds a convex face, whose corners run counter-clockwise as seen from outside."""
        self.faces.setdefault(material, []).append(corners)

    def prism(
        self, side: Material, plan: Sequence[Point], low: float, high: float, top: Material | None = None
    ) -> "Mesh":
        self.face(top or side, [(x, y, high) for x, y in plan])
        for a, b in zip(plan, [*plan[1:], plan[0]], strict=True):
            self.face(side, [(*a, low), (*b, low), (*b, high), (*a, high)])
        if low > 1:
            self.face(side, [(x, y, low) for x, y in reversed(plan)])
        return self

    def box(
        self, side: Material, at: Point, size: Point, low: float, high: float, top: Material | None = None
    ) -> "Mesh":
        signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        return self.prism(side, [(at[0] + x * size[0] / 2, at[1] + y * size[1] / 2) for x, y in signs], low, high, top)

    def drum(self, side: Material, radius: float, low: float, high: float, top: Material | None = None) -> "Mesh":
        angles = [math.tau * (corner + 0.5) / 8 for corner in range(8)]
        return self.prism(side, [(radius * math.cos(a), radius * math.sin(a)) for a in angles], low, high, top)


@dataclass
class Node:
    name: str
    mesh: Mesh | None = None
    at: Vertex = (0, 0, 0)
    degrees: float = 0
    extras: dict[str, str | float] = field(default_factory=dict)


def png(material: Material, pattern: Callable[[int, int], float]) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    shades = bytes(channel * shade // 31 for shade in range(32) for channel in material.colour)
    rows = b"".join(bytes([0, *(round(31 * pattern(x, y)) for x in range(TEXELS))]) for y in range(TEXELS))
    header = struct.pack(">IIBBBBB", TEXELS, TEXELS, 8, 3, 0, 0, 0)
    chunks = [(b"IHDR", header), (b"PLTE", shades), (b"IDAT", zlib.compress(rows, 9)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*it) for it in chunks)


def texture_coordinates(face: Sequence[Vertex]) -> list[Point]:
    """A level face takes the texture from above, and an upright one along its foot."""
    (ax, ay, _), (bx, by, _) = face[:2]
    length = math.hypot(bx - ax, by - ay)
    is_level = len({z for _, _, z in face}) == 1
    metres = [(x, y) if is_level else ((x * (bx - ax) + y * (by - ay)) / length, -z) for x, y, z in face]
    return [(round(u / METRES_PER_TEXTURE, 4), round(v / METRES_PER_TEXTURE, 4)) for u, v in metres]


class Glb:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}
        self.data = b""

    def add(self, kind: str, item: dict[str, Any]) -> int:
        """The index of an item, which is stored once."""
        items = self.lists.setdefault(kind, [])
        if item not in items:
            items.append(item)
        return items.index(item)

    def view(self, data: bytes, **fields: int) -> int:
        data_at = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": data_at, "byteLength": len(data), **fields})

    def vectors(self, rows: Sequence[Sequence[float]]) -> int:
        numbers = [number for row in rows for number in row]
        view = self.view(struct.pack(f"<{len(numbers)}f", *numbers), target=34962)
        columns = list(zip(*rows, strict=True))
        bounds = {"min": [min(it) for it in columns], "max": [max(it) for it in columns]} if len(columns) == 3 else {}
        accessor = {"bufferView": view, "componentType": 5126, "count": len(rows), "type": f"VEC{len(columns)}"}
        return self.add("accessors", accessor | bounds)

    def material(self, material: Material) -> int:
        for index, known in enumerate(self.lists.get("materials", [])):
            if known["name"] == material.name:
                return index
        linear = [round((channel / 255) ** 2.2, 3) for channel in material.colour]
        surface: dict[str, Any] = {"baseColorFactor": [*linear, 1]}
        if material.pattern:
            view = self.view(png(material, material.pattern))
            image = self.add("images", {"bufferView": view, "mimeType": "image/png"})
            texture = self.add("textures", {"source": image, "sampler": self.add("samplers", {"magFilter": 9728})})
            surface = {"baseColorTexture": {"index": texture}}
        item = {"name": material.name, "pbrMetallicRoughness": surface | {"metallicFactor": 0}}
        return self.add("materials", item | ({"emissiveFactor": linear} if material.glows else {}))

    def primitive(self, material: Material, faces: list[Sequence[Vertex]]) -> dict[str, Any]:
        known: dict[tuple[Vertex, Point], int] = {}
        indices = []
        for face in faces:
            coordinates = texture_coordinates(face) if material.pattern else [(0, 0)] * len(face)
            corners = [(round(x, 3), round(z, 3), round(-y, 3)) for x, y, z in face]
            fan = [known.setdefault(vertex, len(known)) for vertex in zip(corners, coordinates, strict=True)]
            indices += [index for n in range(2, len(fan)) for index in (fan[0], fan[n - 1], fan[n])]
        attributes = {"POSITION": self.vectors([position for position, _ in known])}
        if material.pattern:
            attributes["TEXCOORD_0"] = self.vectors([uv for _, uv in known])
        view = self.view(struct.pack(f"<{len(indices)}H", *indices), target=34963)
        order = self.add(
            "accessors", {"bufferView": view, "componentType": 5123, "count": len(indices), "type": "SCALAR"}
        )
        return {"attributes": attributes, "indices": order, "material": self.material(material)}

    def node(self, node: Node, children: Sequence[int] = ()) -> int:
        (x, y, z), half = node.at, math.radians(node.degrees) / 2
        item: dict[str, Any] = {"name": node.name}
        if any(node.at):
            item["translation"] = [round(x, 3), round(z, 3), round(-y, 3)]
        if half:
            item["rotation"] = [0, round(math.sin(half), 7), 0, round(math.cos(half), 7)]
        if node.mesh:
            names = [mesh["name"] for mesh in self.lists.get("meshes", [])]
            if node.mesh.name not in names:
                primitives = [self.primitive(*part) for part in node.mesh.faces.items()]
                self.add("meshes", {"name": node.mesh.name, "primitives": primitives})
            item["mesh"] = [*names, node.mesh.name].index(node.mesh.name)
        optional = {"extras": node.extras, "children": children}
        return self.add("nodes", item | {key: value for key, value in optional.items() if value})


def glb(top: Node, children: Sequence[Node] = ()) -> bytes:
    file = Glb()
    file.add("scenes", {"nodes": [file.node(top, [file.node(child) for child in children])]})
    root = {"asset": {"version": "2.0"}, "scene": 0, "buffers": [{"byteLength": len(file.data)}], **file.lists}
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(file.data), b"BIN\0") + file.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
