extends Area2D
## A game's own node, with each kind of value that a level file keeps.

@export var serial: int = 9007199254740993
@export var weight: float = 0.1
@export var title: String = "Épée \"du\" roi"
@export var locked: bool = true
@export var offset: Vector2 = Vector2(0.5, -3)
@export var loot: Array[String] = ["coin", "gem"]
@export var opens: Node
@export var lid: Shape2D = CircleShape2D.new()
