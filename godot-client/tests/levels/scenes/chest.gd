extends Area2D

@export var serial := 0
@export var loot: Array[Resource] = []
@export var opens: Node
@export var sign_path: NodePath
@export var offset := Vector2(0.1, -3)
@export var drop := preload("rock.tscn")

var not_exported := 1
