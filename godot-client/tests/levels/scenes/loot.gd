extends Resource

@export var title := ""
@export var weight := 1.0
@export var charges := 3
