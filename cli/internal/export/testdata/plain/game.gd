extends Node

var gold = 0


func _ready():
	FileAccess.open(OS.get_environment("STARTED_MARK"), FileAccess.WRITE)
