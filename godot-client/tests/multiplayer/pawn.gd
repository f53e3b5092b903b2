extends Node
## A node that is spawned and synchronized.

signal changed(what: String)

## Sent in every frame.
var place: int = 0:
	set(value):
		if value != place:
			changed.emit("place %d" % value)
		place = value
## Sent when it changes.
var score: int = 0:
	set(value):
		if value != score:
			changed.emit("score %d" % value)
		score = value
var velocity := Vector2.ZERO
var synchronizer := MultiplayerSynchronizer.new()


func _init() -> void:
	var config := SceneReplicationConfig.new()
	for property: NodePath in [^".:place", ^".:velocity", ^".:score"]:
		config.add_property(property)
	config.property_set_replication_mode(^".:score", SceneReplicationConfig.REPLICATION_MODE_ON_CHANGE)
	synchronizer.name = "Synchronizer"
	synchronizer.replication_config = config
	add_child(synchronizer)
