class_name Monster
extends CharacterBody2D
## Chases the nearest hero and bites. Its TickhallSync makes it run on the server, and shows it to everyone.

const BITE_COOLDOWN := 1.2

## What quests call it.
@export var kind := "slime"
@export var speed := 80.0
## How far from its home it notices a hero.
@export var sight := 190.0
@export var bite_range := 34.0
@export var damage := 8
@export_group("Reward")
@export var gold := 5
@export var points := 1
## An id of the [Catalog].
@export var loot := "jelly"
## Every hero within this distance gets the reward.
@export var reward_range := 400.0

var _until_bite := 0.0

@onready var sync: TickhallSync = $TickhallSync
@onready var _home := global_position


func _physics_process(delta: float) -> void:
	_until_bite -= delta
	var prey := nearest_prey()
	var goal := _home if prey == null else (prey.body as Node2D).global_position
	var has_arrived := global_position.distance_to(goal) < bite_range
	velocity = Vector2.ZERO if has_arrived else global_position.direction_to(goal) * speed
	move_and_slide()
	if has_arrived and prey != null and _until_bite <= 0.0:
		_until_bite = BITE_COOLDOWN
		prey.hurt(damage, self)


## Returns the players near a place.
func heroes_within(distance: float, of: Vector2) -> Array[TickhallPlayer]:
	var found: Array[TickhallPlayer] = []
	for body: Node2D in get_tree().get_nodes_in_group("player"):
		var player := TickhallPlayer.of(body)
		if player != null and body.global_position.distance_to(of) < distance:
			found.append(player)
	return found


## Returns those who share the reward for it.
func hunters() -> Array[TickhallPlayer]:
	return heroes_within(reward_range, global_position)


func nearest_prey() -> TickhallPlayer:
	var nearest: TickhallPlayer = null
	for player in heroes_within(sight, _home):
		if player.health > 0 and (nearest == null or _distance_to(player) < _distance_to(nearest)):
			nearest = player
	return nearest


func _distance_to(player: TickhallPlayer) -> float:
	return global_position.distance_to((player.body as Node2D).global_position)


func _on_died(_killer: Node) -> void:
	set_physics_process(false)
	velocity = Vector2.ZERO
	create_tween().tween_callback(queue_free).set_delay(0.5)
