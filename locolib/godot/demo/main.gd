## Draws a new level of game.ron at each press of Space, and lights the room under the pointer.
extends Node2D

var _project: LocoProject = LocoProject.open("res://game.ron")
var _level: LocoLevel
var _placements: Array = []


func _ready() -> void:
	_project.pixels_per_unit = 2.0
	_generate()


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		_generate()
	queue_redraw()


func _draw() -> void:
	var lit: int = _level.room_at_2d(get_local_mouse_position())
	for placement: Dictionary in _placements:
		var corners := PackedVector2Array()
		for corner: Dictionary in placement.get("outline", []):
			corners.append(Vector2(corner.x, corner.y))
		if placement.kind == "room":
			draw_colored_polygon(corners, Color.GOLD if placement.room == lit else Color.SLATE_GRAY)
		elif placement.kind == "door":
			draw_polyline(corners, Color.WHITE, 2.0)


func _generate() -> void:
	_level = _project.generate("hive", randi())
	_placements = _level.scene().placements
