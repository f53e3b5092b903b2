extends CharacterBody3D
## A player of the range, who strafes, fires at a point and throws darts.

const DART := preload("res://dart.tscn")

var aim := Vector3.ZERO
## For each shot: its aim, what it hit, and on the server what it would have hit with no rewinding, and its age.
var shots := []

@onready var _sync: TickhallSync = $Sync


func _tickhall_setup(setup: TickhallStepSetup) -> void:
	setup.add_input("aim")
	setup.add_input("rotation:y")
	setup.ignore_state("shots")


func _tickhall_step(input: TickhallInput, _delta: float) -> void:
	# A bot turns and walks forward, but everyone stays on one line.
	velocity = Vector3(signf(input.get_axis("ui_left", "ui_right") - basis.z.x * input.get_action_strength("ui_up")) * 6.0, -1.0, 0.0)
	move_and_slide()
	if input.is_action_just_pressed("ui_accept"):
		_fire(input)
	if input.is_action_just_pressed("ui_down"):
		var dart: Node3D = DART.instantiate()
		dart.position = position
		get_parent().add_child(dart)


func _fire(input: TickhallInput) -> void:
	var eye := global_position + Vector3(0.0, 1.7, -1.0)
	var far := eye + eye.direction_to(aim) * 100.0
	var hit := TickhallHitbox3D.intersect_ray(self, eye, far)
	_sync.play("shot")
	if hit != null:
		hit.hurt(1)
	if input.is_replay:
		return
	var shot := {"eye": [eye.x, eye.z], "aim": [aim.x, aim.z], "hit": _name_of(hit)}
	if TickhallRoom.is_server():
		shot.unrewound = _name_of(TickhallHitbox3D.intersect_ray(get_parent().get_node("Floor"), eye, far))
		shot.merge(get_parent().get_node("Room").timing_of(input))
	shots.append(shot)


static func _name_of(hit: TickhallHit3D) -> String:
	return "" if hit == null else str((hit.target if hit.hitbox == null else hit.hitbox).name)
