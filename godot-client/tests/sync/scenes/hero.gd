extends CharacterBody2D

var entity: TickhallEntity
var bag := ""


func _physics_process(_delta: float) -> void:
	position.x += 1.0
