class_name Vault
extends TickhallRoom
## HUSH: a room script outside the secret folders.

signal opened

@export var hush_word := "HUSH default"
@export var loot: Resource


func _on_hush_timeout() -> void:
	opened.emit()
