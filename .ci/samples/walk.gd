# Builds the scene of the tile tutorial, and holds the left arrow until the wall stops the player.
extends SceneTree

var player := RigidBody2D.new()
var frames := 0


func _init() -> void:
	var scene := Node2D.new()
	scene.add_child(load("res://crypt.tscn").instance())
	player.set_script(load("res://player.gd"))
	scene.add_child(player)
	root.add_child(scene)
	Input.action_press("ui_left")


func _iteration(_delta: float) -> bool:
	frames += 1
	if frames == 60:
		print("the player stands at %d, %d" % [round(player.position.x), round(player.position.y)])
	return frames >= 60
