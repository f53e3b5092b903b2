extends Node2D
## Looks up the player once, in each way that a single-player game does.

var shooter: Node2D

@onready var by_group: Node2D = get_tree().get_first_node_in_group("heroes")
@onready var by_path: Node2D = get_node("../Hero")
