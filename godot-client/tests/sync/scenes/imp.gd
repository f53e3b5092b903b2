extends CharacterBody2D
## An enemy that was written for one player.

@export var rank := 1

var rank_when_ready := 0
var anger := 0
var secret := ""
var loot: Array[String] = []
var prey: Variant = "nobody"
var steps := 0
var rings := 0
var touched: Array[Node] = []


func _ready() -> void:
	rank_when_ready = rank
	anger = 0


func _process(_delta: float) -> void:
	steps += 1


func _on_timer_timeout() -> void:
	rings += 1


func _on_reach_body_entered(body: Node2D) -> void:
	if body.is_in_group("player"):
		touched.append(body)
