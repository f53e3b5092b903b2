extends Marker2D

@export var worth = 1


func collect():
	Missing.gold += worth
