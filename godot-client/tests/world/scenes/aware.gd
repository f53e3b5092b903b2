extends Node

var is_remote := false
var entity: TickhallEntity
var knew_when_ready := []
var steps := 0


func _ready() -> void:
	knew_when_ready = [is_remote, entity.name if entity else "", get_parent().get(&"position")]


func _physics_process(_delta: float) -> void:
	steps += 1
