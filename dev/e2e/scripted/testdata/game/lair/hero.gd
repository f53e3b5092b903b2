extends CharacterBody2D

var wounds := 0
var diary := ""


func take_damage(amount: int) -> void:
	wounds += amount
