@tool
@icon("sync.svg")
class_name TickhallSync
extends Node
## Makes its parent an entity: it runs on the server, and every player in view sees a copy of it.
##
## Put it right under the root of a scene, such as an enemy's. Then place that scene in the level, or call
## [method Node.add_child] on the server. Copies follow its motion and its look, and go when it is freed.
## [br][br]
## A copy does nothing by itself. Its [code]_process[/code] and [code]_physics_process[/code] are off, and its
## timers and areas are silent, unless its script declares [code]var is_remote := false[/code].
## [br][br]
## On the player's scene it only carries [member properties] and events, from the player's body on the server.

## [method play] was called on the server. On a copy, the events of the stock rules come here too.
signal played(event_name: String, value: Variant)
## On a copy: a listed property has a new value. It also comes once for each when the copy appears.
signal changed(property: String)
## On the server: the node has lost [member health]. [param by] may be null.
@warning_ignore("unused_signal")
signal hurt(amount: int, by: Node)
## On the server: the node's [member health] has reached zero. [param killer] may be null.
@warning_ignore("unused_signal")
signal died(killer: Node)

const _Inert := preload("inert.gd")
const _Listed := preload("listed.gd")
const _Warnings := preload("warnings.gd")

# On the server, marks one that stands for no entity.
const _UNSHARED_META := &"_tickhall_unshared"
const _GROUP := &"_tickhall_syncs"
const _SERVER_FEATURE := "syncs.gd"

## What every copy gets: the name of one of the parent's variables, or a path such as [code]Label:text[/code].
## A value is any Variant but an object.
@export var properties: Array[String] = []:
	set(value):
		properties = value
		update_configuration_warnings()
## What only the game of [member owner_player] gets. On a player's body, that is the player's own game.
@export var private_properties: Array[String] = []:
	set(value):
		private_properties = value
		update_configuration_warnings()
## Whether copies follow the look: animations, visibility, colours, particles, lights, and how each part is placed.
@export var look := true

@export_group("Health")
## With more than zero, the node has [member health], and the stock abilities hit it.
@export_range(0, 1000, 1, "or_greater") var max_health := 0:
	set(value):
		max_health = value
		update_configuration_warnings()
## The radius of the ball around the node's origin that abilities hit. Zero takes it from its first collision shape.
@export_range(0, 500, 0.01, "or_greater") var hit_radius := 0.0
## Whether the node is freed when it dies. Turn it off to play a death first, on [signal died].
@export var free_on_death := true

## On the server: the player who gets [member private_properties]. The node is freed when they leave.
var owner_player: TickhallPlayer:
	set(value):
		var is_new := value != owner_player
		owner_player = value
		if is_new and is_inside_tree():
			_tell_server(&"renew")
## On a copy: the entity that it stands for. It is null on the server. Read only.
var entity: TickhallEntity:
	set(value):
		if entity != null:
			entity.event.disconnect(played.emit)
			entity.property_changed.disconnect(_on_property_changed)
		entity = value
		if entity != null:
			entity.event.connect(played.emit)
			entity.property_changed.connect(_on_property_changed)
			_catch_up()
## The node's health, which is zero if it is dead or has none. On the server, setting it hurts or heals.
var health: int:
	get:
		if _is_original():
			return TickhallRoom.this_room.health_of(get_parent())
		return max_health if entity == null else entity.props.get("health", 0)
	set(value):
		if _is_original():
			TickhallRoom.this_room.hurt(get_parent(), health - value)

# Null unless the parent is a copy, or waits to be one.
var _inert: _Inert
var _ready_at: Dictionary[String, float] = {}
# On the player's own body: the listed properties that are state or input of its steps, with their last values.
var _predicted: Dictionary[String, Array] = {}


static func _of(node: Node) -> TickhallSync:
	if node.is_in_group(_Listed.SYNCED_GROUP):
		for child in node.get_children():
			if child is TickhallSync:
				return child
	return null


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_PARENTED:
			add_to_group(_GROUP)
			get_parent().add_to_group(_Listed.SYNCED_GROUP)
		NOTIFICATION_ENTER_TREE:
			if not has_meta(_UNSHARED_META):
				_tell_server(&"enter")
		NOTIFICATION_EXIT_TREE:
			_tell_server(&"exit")
		NOTIFICATION_READY:
			if not TickhallRoom.is_server():
				get_tree().call_group(_Inert.WORLDS_GROUP, &"_meet_sync", self)
				get_parent().ready.connect(_catch_up, CONNECT_ONE_SHOT)


func _validate_property(property: Dictionary) -> void:
	if property.name in ["properties", "private_properties"] and Engine.is_editor_hint() and get_parent() != null:
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = "%d/%d:%s" % [TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION, ",".join(_Listed.choices(get_parent()))]


func _get_configuration_warnings() -> PackedStringArray:
	return _Warnings.of_place(self) + _Warnings.of_lists(get_parent(), properties, private_properties, max_health > 0)


## Emits [signal played] here at once, and on each copy when it shows this moment. A game that is far
## behind misses it, so use it for effects, such as a sound. On a copy it does nothing.
## In a player's own [code]_tickhall_step[/code], it plays at once in that player's game, and only once.
func play(event_name: String, value: Variant = null) -> void:
	var step := TickhallInput._current
	var is_predicted := step != null and step._body == get_parent()
	if (step != null and step.is_replay) or (not is_predicted and (entity != null or _inert != null)):
		return
	if _is_original():
		var runtime := TickhallRoom.this_room._runtime
		var bytes := runtime.values.of_entity("event", event_name, value)
		if bytes.is_empty():
			return
		runtime.journal.tell("emit", [runtime.entities.id_of(get_parent()), event_name, bytes, not is_predicted])
	played.emit(event_name, value)


## On the server: uses a stock ability on a player's body or another entity, as a stock NPC does. It returns
## false, and does nothing, during that ability's cooldown. A projectile's scene is in [member TickhallWorld.scenes].
func cast(ability: TickhallAbility, target: Node) -> bool:
	if not _is_original():
		return false
	var room := TickhallRoom.this_room
	var target_id := room._runtime.entities.id_of(target)
	if ability == null or (ability.form == "projectile" and ability.speed <= 0.0):
		room._runtime.journal.complain("cast() needs a TickhallAbility, and a projectile needs a Speed over 0.")
		return false
	if target_id == 0 or room.now() < _ready_at.get(ability.name, 0.0) or not room._runtime.values.check_name(ability.name):
		return false
	_ready_at[ability.name] = room.now() + maxf(ability.cooldown, ability.cast_time)
	var values := {}
	for key: String in ["name", "form", "damage", "cast_time", "max_range", "fade_band", "radius", "arc", "speed"]:
		values[key] = ability.get(key)
	room._runtime.journal.tell("cast", [room._runtime.entities.id_of(get_parent()), values, target_id])
	return true


func _is_original() -> bool:
	return not Engine.is_editor_hint() and TickhallRoom.this_room != null


func _tell_server(news: StringName) -> void:
	if _is_original():
		TickhallRoom.this_room._runtime.features[_SERVER_FEATURE].call(news, self)


# After the parent's _ready, which may reset a variable, and may set what a setter needs.
func _catch_up() -> void:
	if entity == null or not is_node_ready() or not get_parent().is_node_ready():
		return
	for path: String in properties + private_properties:
		if entity.props.has(path) or (path in properties and _Listed.new(get_parent(), path).is_untyped()):
			_on_property_changed(path, entity.props.get(path))


# Only what this game's own scene lists is ever written.
func _on_property_changed(path: String, value: Variant) -> void:
	if (path in properties or path in private_properties) and is_node_ready() and path not in _predicted:
		_Listed.new(get_parent(), path).write(value)
		changed.emit(path)


# The server's value is older than the predicted one, and must not replace it.
func _leave_to_steps(paths: Array) -> void:
	_predicted.clear()
	for path: String in properties + private_properties:
		if path in paths:
			_predicted[path] = []


func _tell_predicted_changes() -> void:
	for path in _predicted:
		var value: Variant = _Listed.new(get_parent(), path).read()
		# Wrapped, so that a change in place shows too.
		if [value] != _predicted[path]:
			_predicted[path] = [value].duplicate(true)
			changed.emit(path)
