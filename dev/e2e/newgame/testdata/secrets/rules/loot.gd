extends Resource

@export var hush_prize := ""
