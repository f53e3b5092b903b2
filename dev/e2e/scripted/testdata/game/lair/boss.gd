extends CharacterBody2D
## A boss as a single-player game has it. Nothing here knows of Tickhall.

const IMP := preload("res://lair/imp.tscn")
const SPEED := 120.0

var rage := 0

@onready var _agent: NavigationAgent2D = $Agent
@onready var _reach: Area2D = $Reach


func _physics_process(_delta: float) -> void:
	var player: Node2D = get_tree().get_first_node_in_group("player")
	if player == null or _reach.overlaps_body(player):
		return
	_agent.target_position = player.global_position
	velocity = global_position.direction_to(_agent.get_next_path_position()) * SPEED
	move_and_slide()
	$Body.scale.x = -1.0 if velocity.x < 0.0 else 1.0


func _on_timer_timeout() -> void:
	for body in _reach.get_overlapping_bodies():
		if body.is_in_group("player") and rage < 2:
			body.take_damage(1)
			_grow_angry()
			return


func _grow_angry() -> void:
	rage += 1
	$Title.text = "Rage %d" % rage
	$Body.color = Color.RED
	if rage == 2:
		var imp: Node2D = IMP.instantiate()
		imp.modulate = Color.GREEN
		get_parent().add_child(imp)
		imp.global_position = Vector2(200, 500)
