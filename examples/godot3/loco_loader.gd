# Builds a level in Godot 3 from JSON that was exported with the preset godot-2d or godot-3d.
extends Reference

const SCENE_EXTENSIONS := ["tscn", "scn", "escn", "glb", "gltf", "blend"]

# Turns an asset into the path of its scene. An asset that has an extension keeps its own.
var asset_path := "res://%s.tscn"


# Gives the level, or null if the file is not one. Each child has its placement as the meta "loco".
func load_level(path: String) -> Node:
	var level := _read(path)
	if not level.get("preset") in ["godot-2d", "godot-3d"]:
		push_error("%s is not a level exported with --preset godot-2d or godot-3d" % path)
		return null
	var is_3d: bool = level.preset == "godot-3d"
	var root := _empty_node(is_3d)
	root.set_meta("loco", level)
	for placement in level.placements:
		var node := _instance(placement.asset, is_3d)
		node.name = placement.name
		node.set_meta("loco", placement)
		_pose(node, placement)
		root.add_child(node)
	return root


func _read(path: String) -> Dictionary:
	var file := File.new()
	if file.open(path, File.READ) != OK:
		return {}
	var parsed := JSON.parse(file.get_as_text())
	return parsed.result if parsed.result is Dictionary else {}


func _instance(asset: String, is_3d: bool) -> Node:
	var path := _scene_path(asset)
	if asset.empty():
		return _empty_node(is_3d)
	if not ResourceLoader.exists(path):
		push_warning("There is no scene %s" % path)
		return _empty_node(is_3d)
	return (load(path) as PackedScene).instance()


func _scene_path(asset: String) -> String:
	if asset.begins_with("res://"):
		return asset
	if asset.get_extension() in SCENE_EXTENSIONS and asset_path.get_extension() in SCENE_EXTENSIONS:
		return asset_path.get_basename() % asset
	return asset_path % asset


func _empty_node(is_3d: bool) -> Node:
	if is_3d:
		return Spatial.new()
	return Node2D.new()


func _pose(node: Node, placement: Dictionary) -> void:
	var at: Dictionary = placement.position
	var angle := deg2rad(placement.rotation)
	var flip := -1.0 if placement.mirrored else 1.0
	if node is Spatial:
		var turn := Basis(Vector3.UP, angle) * Basis.IDENTITY.scaled(Vector3(flip, 1, 1))
		(node as Spatial).transform = Transform(turn, Vector3(at.x, at.y, at.z))
	else:
		var x := Vector2(flip, 0).rotated(angle)
		(node as Node2D).transform = Transform2D(x, Vector2(0, 1).rotated(angle), Vector2(at.x, at.y))
		(node as Node2D).z_index = int(placement.get("floor", 0))
