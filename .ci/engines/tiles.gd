# Loads the sample's tile map as a scene, and compares each cell with the same map as Tiled's JSON.
extends SceneTree


func _init() -> void:
	var scene: Node = load("res://maps/crypt.tscn").instance()
	var file := File.new()
	file.open("res://maps/crypt.tmj", File.READ)
	var map: Dictionary = parse_json(file.get_as_text())
	var origin := Vector2()
	for property in map.properties:
		if property.name.begins_with("origin_"):
			origin["xy".find(property.name[-1])] = property.value / map.tilewidth
	var faults := 0
	var tiles := 0
	for layer in map.layers:
		if layer.type == "tilelayer":
			var node: TileMap = scene.get_node("Tiles/" + layer.name)
			tiles += node.get_used_cells().size()
			for index in layer.data.size():
				var cell := Vector2(index % int(layer.width), index / int(layer.width)) - origin
				faults += int(tile_at(node, int(cell.x), int(cell.y)) != int(layer.data[index]))
	var walls: TileMap = scene.get_node("Tiles/walls")
	faults += int(walls.tile_set.tile_get_texture(4) == null)
	faults += int(scene.get_node("Tiles/Collision").get_child_count() == 0)
	print("the tiles hold" if faults == 0 and tiles > 0 else "%d faults" % faults)
	scene.free()
	quit()


# As Tiled numbers it.
func tile_at(node: TileMap, x: int, y: int) -> int:
	var flips := int(node.is_cell_x_flipped(x, y)) << 31 | int(node.is_cell_y_flipped(x, y)) << 30
	return int(max(node.get_cell(x, y), 0)) | flips | int(node.is_cell_transposed(x, y)) << 29
