extends CharacterBody2D
## A player of the alley, who walks along the floor and fires at a point.

var aim := Vector2.ZERO
## On the server, for each shot: what it hit, what it would have hit with no rewinding, and its age.
var shots := []


func _tickhall_setup(setup: TickhallStepSetup) -> void:
	setup.add_input("aim")
	setup.ignore_state("shots")


func _tickhall_step(input: TickhallInput, _delta: float) -> void:
	velocity = Vector2(input.get_axis("ui_left", "ui_right") * 200.0, 60.0)
	move_and_slide()
	if input.is_action_just_pressed("ui_accept") and TickhallRoom.is_server():
		var far := position + position.direction_to(aim) * 1000.0
		shots.append({
			"hit": _name_of(TickhallHitbox2D.intersect_ray(self, position, far)),
			"unrewound": _name_of(TickhallHitbox2D.intersect_ray(get_parent().get_node("Floor"), position, far)),
		}.merged(get_parent().get_node("Room").timing_of(input)))


static func _name_of(hit: TickhallHit2D) -> String:
	return "" if hit == null else str((hit.target if hit.hitbox == null else hit.hitbox).name)
