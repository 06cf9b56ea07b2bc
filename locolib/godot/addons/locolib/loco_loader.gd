## Builds a level in Godot 4 from the scene of a LocoLevel, or from exported JSON.
## It needs no native library, so it can also be copied by itself.
class_name LocoLoader
extends RefCounted

const SCENE_EXTENSIONS := ["tscn", "scn", "escn", "glb", "gltf", "blend"]

## Turns an asset into the path of its scene. An asset that has an extension keeps its own.
var asset_path := "res://%s.tscn"


## Gives the level, or null if the file is not one. Each child has its placement as the meta "loco".
func load_level(path: String) -> Node:
	var level: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if not (level is Dictionary and level.get("preset") in ["godot-2d", "godot-3d"]):
		push_error("%s is not a level exported with --preset godot-2d or godot-3d" % path)
		return null
	return build(level)


## The same from what LocoLevel.scene() gives.
func build(level: Dictionary) -> Node:
	var is_3d: bool = level.preset == "godot-3d"
	var root := _empty_node(is_3d)
	root.set_meta("loco", level)
	if level.has("origin"):
		_pose(root, {"position": level.origin, "rotation": 0.0, "mirrored": false})
	for placement in level.placements:
		var node := _instantiate(placement.asset, is_3d)
		node.name = placement.name
		node.set_meta("loco", placement)
		_pose(node, placement)
		root.add_child(node)
	return root


func _instantiate(asset: String, is_3d: bool) -> Node:
	var path := _scene_path(asset)
	if asset.is_empty():
		return _empty_node(is_3d)
	if not ResourceLoader.exists(path):
		push_warning("There is no scene %s" % path)
		return _empty_node(is_3d)
	return (load(path) as PackedScene).instantiate()


func _scene_path(asset: String) -> String:
	if asset.begins_with("res://"):
		return asset
	if asset.get_extension() in SCENE_EXTENSIONS and asset_path.get_extension() in SCENE_EXTENSIONS:
		return asset_path.get_basename() % asset
	return asset_path % asset


func _empty_node(is_3d: bool) -> Node:
	if is_3d:
		return Node3D.new()
	return Node2D.new()


func _pose(node: Node, placement: Dictionary) -> void:
	var at: Dictionary = placement.position
	var angle := deg_to_rad(placement.rotation)
	var flip := -1.0 if placement.mirrored else 1.0
	if node is Node3D:
		var turn := Basis(Vector3.UP, angle) * Basis.from_scale(Vector3(flip, 1, 1))
		(node as Node3D).transform = Transform3D(turn, Vector3(at.x, at.y, at.z))
	else:
		(node as Node2D).transform = Transform2D(angle, Vector2(flip, 1), 0.0, Vector2(at.x, at.y))
		(node as Node2D).z_index = int(placement.get("floor", 0))
