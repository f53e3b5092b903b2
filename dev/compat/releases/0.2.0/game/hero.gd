extends CharacterBody3D
## A player of the mode scripted, who walks, and shoots once.

var aim: Vector3 = Vector3.FORWARD
var speed: float = 2.0
var has_fired: bool = false
var footsteps: int = 0

@onready var sync: TickhallSync = $Sync


func _tickhall_setup(setup: TickhallStepSetup) -> void:
	setup.add_input("aim", -1.0, 1.0)
	setup.add_state("Chest:scale")
	setup.ignore_state("footsteps")


func _tickhall_step(input: TickhallInput, delta: float) -> void:
	velocity = Vector3(input.get_axis("ui_left", "ui_right") * speed, velocity.y, 0.0) + get_gravity() * delta
	move_and_slide()
	footsteps += int(not input.is_replay)
	if input.is_action_pressed("ui_accept") and not has_fired:
		has_fired = true
		var hit: TickhallHit3D = TickhallHitbox3D.intersect_ray(self, global_position, global_position + aim * 50.0)
		if hit != null and hit.hitbox != null:
			sync.play("shot", str(hit.hitbox.name))
			hit.hurt(20)
