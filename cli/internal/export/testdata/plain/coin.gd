class_name Coin
extends Area2D

@export var worth = 1


func collect():
	Game.gold += worth
