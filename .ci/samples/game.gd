# Runs the manual's GDScript samples, as the script of the scene that holds the level.
extends Node


class Door:
	extends Node2D
	var key := ""

	func lock_with(name: String) -> void:
		key = name


func _ready() -> void:
	for door in $Level/Doors.get_children():
		door.set_script(Door)
	_lock_doors()
	var locks := 0
	for door in $Level/Doors.get_children():
		locks += int(door.key != "")
	_load_level()
	var rooms := 0
	while get_child(1).has_node("room_%d" % rooms):
		rooms += 1
	print("%d rooms, %d locks" % [rooms, locks])
	get_tree().quit()


func _lock_doors() -> void:
	# sample: docs/engines/godot.md gdscript 2
	return


func _load_level() -> void:
	# sample: docs/engines/godot.md gdscript 3
	return
