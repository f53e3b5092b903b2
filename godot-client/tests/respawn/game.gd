extends Node
## A single-player level: a ledge, and a hero who runs right and off it. Then the game does what [member on_fall] says.
## Lengths are in units of a metre or 32 pixels, and heights go upward.

const LEDGE_END := 12.0
const CHECKPOINT := 6.0

## The class of the hero, or "spawned" for one that the world makes.
static var kind := "CharacterBody2D"
static var on_fall := "reload"
static var depth := 5.0
static var runs := false
static var loads := 0
static var falls := 0

var _world := TickhallWorld.new()
var _sinking := 0.0


## Makes the scene, so that the game can reload it.
static func packed(script: GDScript) -> PackedScene:
	var level: Node = script.new()
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, "user://level.tscn")
	return load("user://level.tscn")


static func point(right: float, up: float) -> Variant:
	if kind.ends_with("3D"):
		return Vector3(right, up, 0.0)
	return Vector2(right, -up) * 32.0


func _ready() -> void:
	loads += 1
	var ledge := _body("StaticBody3D" if kind.ends_with("3D") else "StaticBody2D", 2.0 * LEDGE_END)
	ledge.set(&"position", point(0.0, -1.0))
	add_child(ledge)
	if kind == "spawned":
		var scene := PackedScene.new()
		var template := Node2D.new()
		scene.pack(template)
		template.free()
		_world.scenes["player"] = scene
	else:
		_make_hero()
	add_child(_world)


func _physics_process(delta: float) -> void:
	var body := hero()
	if body == null:
		return
	_move(body, delta)
	if place().y > -depth:
		return
	falls += 1
	runs = false
	_sinking = 0.0
	match on_fall:
		"reload":
			get_tree().reload_current_scene()
		"remake":
			body.queue_free()
			_make_hero()
		"checkpoint":
			body.set(&"position", point(CHECKPOINT, 0.5))
			body.set(&"linear_velocity", point(0.0, 0.0))


func hero() -> Node:
	return _world.player if _world.player != null else _world.node_of(_world.client.me if _world.client != null else null)


## How far right and up the hero is.
func place() -> Vector2:
	var at: Variant = hero().get(&"position") if hero() != null else Vector2.INF
	if at is Vector3:
		var solid: Vector3 = at
		return Vector2(solid.x, solid.y)
	var flat: Vector2 = at
	return flat * Vector2(1.0, -1.0) / 32.0


func _move(body: Node, delta: float) -> void:
	var speed := 12.0 if runs else 0.0
	if body is RigidBody2D or body is RigidBody3D:
		body.set_indexed(^"linear_velocity:x", speed * (32.0 if body is Node2D else 1.0))
		return
	var stands: bool = body.call(&"is_on_floor") if body is PhysicsBody2D or body is PhysicsBody3D else (
		place().x < LEDGE_END and absf(place().y) < 0.2
	)
	_sinking = 0.0 if stands else _sinking + 25.0 * delta
	if body is PhysicsBody2D or body is PhysicsBody3D:
		body.set(&"velocity", point(speed, -_sinking))
		body.call(&"move_and_slide")
	else:
		body.set(&"position", body.get(&"position") + point(speed, -_sinking) * delta)


func _make_hero() -> void:
	var made := _body(kind, 1.0)
	made.set(&"lock_rotation", true)
	made.set(&"can_sleep", false)
	add_child(made)
	_world.player = made


func _body(type: String, width: float) -> Node:
	var body: Node = ClassDB.instantiate(type)
	var suffix := type.right(2)
	if body is PhysicsBody2D or body is PhysicsBody3D:
		var holder: Node = ClassDB.instantiate("CollisionShape" + suffix)
		var box: Object = ClassDB.instantiate("BoxShape3D" if suffix == "3D" else "RectangleShape2D")
		box.set(&"size", point(width, -1.0) if suffix == "2D" else Vector3(width, 1.0, 1.0))
		holder.set(&"shape", box)
		body.add_child(holder)
	return body
