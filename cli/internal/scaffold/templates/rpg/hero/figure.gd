extends Node2D
## How a hero looks, in every player's game. It draws what the rules put into the entity's properties.

@export var callings: Dictionary[String, Texture2D]

## The TickhallWorld sets these. A script that declares is_remote also runs in other players' copies.
var entity: TickhallEntity
var is_remote := false

var _stride := 0.0

@onready var _hero: Hero = get_parent()
@onready var _pose: Node2D = $Pose
@onready var _body: Sprite2D = $Pose/Body
@onready var _armour: Sprite2D = $Pose/Armour
@onready var _weapon: Sprite2D = $Pose/Weapon
@onready var _slash: Node2D = $Slash
@onready var _dust: CPUParticles2D = $Dust
@onready var _name: Label = $Name
@onready var _guild: Label = $Guild


func _process(delta: float) -> void:
	if entity == null:
		return
	_name.text = entity.name
	_guild.text = entity.props.get("guild", "")
	_body.texture = callings.get(entity.props.get("calling", "knight"))
	_armour.texture = _icon_of("armour")
	_weapon.texture = _icon_of("weapon")

	_stride = _stride + delta * 14.0 if _hero.velocity.length() > 20.0 else 0.0
	_pose.position.y = -absf(sin(_stride)) * 4.0
	_pose.rotation = sin(_stride) * 0.07 if entity.props.get("health", 1) > 0 else PI / 2.0
	if absf(_hero.velocity.x) > 20.0:
		_pose.scale.x = signf(_hero.velocity.x)


func _icon_of(slot: String) -> Texture2D:
	var item: Item = Catalog.ITEMS.get(entity.props.get(slot, ""))
	return item.icon if item != null else null


func _on_played(event_name: String, value: Variant) -> void:
	if TickhallRoom.is_server():
		return
	match event_name:
		"dash":
			_dust.restart()
		"swing":
			var ahead: Vector2 = value
			_slash.rotation = ahead.angle()
			_slash.scale = Vector2.ONE * ahead.length() / 31.0
			create_tween().tween_property(_slash, "modulate:a", 0.0, 0.25).from(1.0)
			create_tween().tween_property(_weapon, "rotation", 0.0, 0.25).from(1.8)
		"hurt":
			var amount: int = value["amount"]
			Floater.show_blow(_pose, amount, Color.SALMON)
