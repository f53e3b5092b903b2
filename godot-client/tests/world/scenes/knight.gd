extends Node2D
## A player whose level has set things on it.

@warning_ignore("unused_signal")
signal died

@export var title := ""
@export var board: Node
@export var worn: Array[Node2D] = []
# Godot calls this only for a value that was saved, and before _ready it would fail.
@export var health := 3:
	set(value):
		health = value
		_body.visible = health > 0

@onready var _body: Sprite2D = $Body


func _ready() -> void:
	add_child(Line2D.new())
