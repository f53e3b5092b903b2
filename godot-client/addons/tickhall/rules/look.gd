@tool
@icon("icons/look.svg")
class_name TickhallLook
extends Node
## Shows other players how this player looks. Put it right under the root of the player's scene.
##
## On the local player it sends what changes, and on a copy it applies that at render time.
## The server does not check the values, so use them for appearance only, never for gameplay.

## [method play] was called on this player. On a copy, the value comes from another player's game.
signal played(event_name: String, value: Variant)

const _Lookup := preload("../lookup.gd")
const _Values := preload("look_values.gd")

const _PREFIX := "look."
const _MAX_NAME_BYTES := 59
const _MAX_PROPERTIES := 32
const _INTERVAL := 0.05

## Whether to sync each animated sprite's and [AnimationPlayer]'s animation, and each sprite's flip_h.
@export var animation := true
## More properties to sync, such as [code]Sprite:modulate[/code]: numbers, texts, vectors and colours.
@export var properties: Array[String] = []:
	set(value):
		properties = value
		update_configuration_warnings()

## The entity that the player stands for. [TickhallWorld] sets it.
var entity: TickhallEntity:
	set(value):
		entity = value
		if is_node_ready():
			_bind()

var _paths: Array[String] = []
var _sent: Dictionary[String, Variant] = {}
var _wait := 0.0


func _ready() -> void:
	set_process(false)
	if not Engine.is_editor_hint():
		_bind()


func _process(delta: float) -> void:
	_wait -= delta
	var client := _Lookup.client(self)
	if _wait > 0.0 or client.me != entity or client.state != TickhallClient.State.PLAYING:
		return
	var changed := {}
	for path in _paths:
		var value: Variant = _Values.read(get_parent(), path)
		if typeof(value) != typeof(_sent.get(path)) or value != _sent.get(path):
			changed[path] = value
			_sent[path] = value
	if changed.is_empty():
		return
	_wait = _INTERVAL
	var result: TickhallResult = await client.request("look.set", changed)
	if result.code in ["unknown_message", "too_large", "bad_request"]:
		set_process(false)
		if not properties.is_empty():
			push_warning("%s has stopped: %s" % [name, result.message])
	elif not result.ok:
		_sent.clear()


func _validate_property(property: Dictionary) -> void:
	if property.name == "properties" and Engine.is_editor_hint() and get_parent() != null:
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = "%d/%d:%s" % [TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION, ",".join(_Values.choices(get_parent()))]


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not (get_parent() is Node2D or get_parent() is Node3D):
		return ["Put it right under the root of the player's scene."]
	var choices := _Values.choices(get_parent())
	for path in properties:
		if path not in choices and _Values.read(get_parent(), path) == null:
			warnings.append('"%s" is not a number, text, vector or colour of this player. Pick another.' % path)
		elif not _fits(path):
			warnings.append('"%s" is over %d bytes. Shorten the names of its nodes.' % [path, _MAX_NAME_BYTES])
	if properties.size() > _MAX_PROPERTIES:
		warnings.append("Only %d properties are synced. Remove some." % _MAX_PROPERTIES)
	return warnings


## Emits [signal played] here at once, and on this player's copies at render time. On a copy it does nothing.
func play(event_name: String, value: Variant = null) -> void:
	if entity != null and not entity.is_me:
		return
	played.emit(event_name, value)
	if entity != null:
		_Lookup.client(self).send("look.emit", {"name": event_name, "value": value})


func _bind() -> void:
	if entity == null:
		return
	_paths = properties.duplicate()
	if animation:
		_paths.append_array(_Values.of_animation(get_parent()))
	_paths = _paths.filter(_fits).slice(0, _MAX_PROPERTIES)
	_sent.clear()
	set_process(entity.is_me)
	if not entity.is_me and not entity.event.is_connected(_on_event):
		entity.event.connect(_on_event)
		entity.property_changed.connect(_on_property)
		# Deferred, so that the copy's own _ready does not undo it.
		_show_all.call_deferred()


func _show_all() -> void:
	for path in _paths:
		_on_property(_PREFIX + path, entity.props.get(_PREFIX + path))


func _on_property(property: String, value: Variant) -> void:
	if property.begins_with(_PREFIX) and property.trim_prefix(_PREFIX) in _paths:
		_Values.write(get_parent(), property.trim_prefix(_PREFIX), value)


func _on_event(event_name: String, value: Variant) -> void:
	if event_name.begins_with(_PREFIX):
		played.emit(event_name.trim_prefix(_PREFIX), value)


static func _fits(path: String) -> bool:
	return path.to_utf8_buffer().size() <= _MAX_NAME_BYTES
