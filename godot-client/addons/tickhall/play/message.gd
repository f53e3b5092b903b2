extends RefCounted
## A message that waits: to be handed to the game, or for room in the mailbox.

var kind: int
var request_id: int
var name: String
var body: PackedByteArray


func _init(of_kind: int, answers: int, called: String, holds: PackedByteArray) -> void:
	kind = of_kind
	request_id = answers
	name = called
	body = holds
