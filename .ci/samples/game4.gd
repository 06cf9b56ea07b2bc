# Holds the manual's samples for Godot 4, which can only be parsed and linted here.
extends Node2D


func _ready() -> void:
	# sample: docs/engines/godot.md gdscript 1
	return
