# Loads the exported scene and runs the loader. Both must stand every room where its marker says.
extends SceneTree

const ASSET := "res://rooms/it's here.tscn"


func _init() -> void:
	var preset := OS.get_environment("PRESET")
	var scene: Node = (load("res://level.tscn") as PackedScene).instance()
	var loader: Reference = load("res://loco_loader.gd").new()
	var loaded: Node = loader.load_level("res://%s.json" % preset)

	var faults := _faults(scene.get_node("Rooms"), scene.get_node("Markers"))
	faults += _faults(loaded, loaded)
	var start: Node = scene.get_node("Rooms/room_0")
	if start.get_meta("loco").label != '../部屋 "one" <b>':
		faults.append("the start's label changed")
	if start.get_meta("properties")["]\n[node]"] != "</svg>":
		faults.append("a property changed")
	var goal: Node = scene.get_node("Rooms/room_%d" % scene.get_meta("loco").goal)
	if goal.get_meta("loco").encounter.waves[0].spawns[0].enemy != "=cmd|' /C calc'!A0":
		faults.append("an encounter changed")
	for bare in scene.get_node("Blockout").get_children():
		var corner: Vector2 = bare.polygon[0]
		var expected: Dictionary = loaded.get_node(bare.name).get_meta("loco").outline[0]
		if _placed(bare, corner).distance_to(Vector3(expected.x, expected.y, expected.z)) > 0.01:
			faults.append("the floor of %s is misplaced" % bare.name)

	print("%s holds" % preset if faults.empty() else str(faults))
	scene.free()
	loaded.free()
	quit()


func _placed(node: Node, point: Vector2, depth := 0.0) -> Vector3:
	if node is Spatial:
		return (node as Spatial).transform.xform(Vector3(point.x, point.y, depth))
	var flat: Vector2 = (node as Node2D).transform.xform(point)
	return Vector3(flat.x, flat.y, 0)


# Each template has one marker, at (1, 2). A unit is half a metre, or 8 pixels.
func _faults(rooms: Node, markers: Node) -> Array:
	var faults := []
	var mirrored := 0
	var id := 0
	while rooms.has_node("room_%d" % id):
		var room := rooms.get_node("room_%d" % id)
		var is_3d := room is Spatial
		var at := _placed(room, Vector2(0.5, 0), -1) if is_3d else _placed(room, Vector2(8, -16))
		if at.distance_to(_placed(markers.get_node("marker_%d" % id), Vector2.ZERO)) > 0.01:
			faults.append("%s is misplaced" % room.name)
		var origin := _placed(room, Vector2.ZERO)
		var forward := _placed(room, Vector2.ZERO, 1) if is_3d else _placed(room, Vector2.DOWN)
		var normal := (forward - origin).cross(_placed(room, Vector2.RIGHT) - origin)
		mirrored += int(normal.y - normal.z < 0)
		id += 1
	if rooms.get_node("room_0").filename != ASSET:
		faults.append("the start is not an instance of its asset")
	if mirrored == 0 or mirrored == id:
		faults.append("%d of %d rooms are mirrored, so the check proves little" % [mirrored, id])
	return faults
