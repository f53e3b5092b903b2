extends Marker2D

@export var max_hp := 30
@export var hp := max_hp
@export var tags := PackedStringArray(["a"])
