extends "../creature.gd"

@export var hush_weakness := "HUSH default"
