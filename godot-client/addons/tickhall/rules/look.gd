@tool
@icon("icons/look.svg")
class_name TickhallLook
extends Node
## Shows other players how this player looks. Put it right under the root of the player's scene.
##
## On the local player it sends what changes, and on a copy it applies that at render time.
## [TickhallWorld] adds one by itself, so you need your own only for its settings and for [method play].
## The server does not check the values, so use them for appearance only, never for gameplay.

## [method play] was called on this player. On a copy, the value comes from another player's game.
signal played(event_name: String, value: Variant)

const _Capture := preload("../look/capture.gd")
const _Channels := preload("../look/channels.gd")
const _Display := preload("../look/display.gd")
const _Lookup := preload("../lookup.gd")
const _Nodes := preload("../export/nodes.gd")
const _ReadyTweens := preload("../look/ready_tweens.gd")
const _ScriptSurvey := preload("../world/script_survey.gd")

const _PREFIX := "look."
# Seconds between two messages, and between two values of something that moves.
const _INTERVAL := 0.05
const _GLIDE_INTERVAL := 0.095

## Whether to sync the usual things: animations, visibility, colours, particles, lights, and how each part is placed.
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

var _capture: _Capture
var _survey: _ScriptSurvey
var _display: _Display
var _sent_at := -INF
var _accepted: Dictionary[String, bool] = {}
var _is_refused := false
# Scripts are being told of the entity, as they will be in each copy.
var _is_introducing := false


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		return
	# After every script, so that what they did in _process can be told from the rest.
	process_priority = 1 << 20
	process_mode = Node.PROCESS_MODE_ALWAYS
	if entity != null and entity.is_me:
		_watch()


func _ready() -> void:
	set_process(_capture != null)
	if not Engine.is_editor_hint():
		_bind()


func _process(_delta: float) -> void:
	if _display != null:
		set_process(_display.advance(_now()))
	elif _capture != null:
		_poll(_survey.repeats)
		_send.call()


func _validate_property(property: Dictionary) -> void:
	if property.name == "properties" and Engine.is_editor_hint() and get_parent() != null:
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = "%d/%d:%s" % [TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION, ",".join(_choices())]


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not (get_parent() is Node2D or get_parent() is Node3D):
		return ["Put it right under the root of the player's scene."]
	for path in properties:
		if _Channels.of_path(get_parent(), path) == null and path not in _choices():
			warnings.append('"%s" is not a number, text, vector or colour of this player. Pick another.' % path)
		elif not _Channels.fits(path):
			warnings.append('"%s" is over %d bytes. Shorten the names of its nodes.' % [path, _Channels.MAX_NAME_BYTES])
	if properties.size() > _Channels.MAX_NAMED:
		warnings.append("Only %d properties are synced. Remove some." % _Channels.MAX_NAMED)
	return warnings


## Emits [signal played] here at once, and on this player's copies at render time. On a copy it does nothing.
func play(event_name: String, value: Variant = null) -> void:
	if entity != null and not entity.is_me:
		return
	played.emit(event_name, value)
	if entity != null:
		_Lookup.client(self).send("look.emit", {"name": event_name, "value": value})


# Starts to watch the local player, which may be long before it has an entity.
func _watch() -> void:
	if _capture != null:
		return
	_capture = _Capture.new(get_parent(), animation, properties)
	_survey = _ScriptSurvey.new(get_parent())
	(Engine.get_main_loop() as SceneTree).process_frame.connect(_on_frame)
	if not get_parent().is_node_ready():
		get_parent().ready.connect(_on_player_ready.bind(_ReadyTweens.new(self, _poll)), CONNECT_ONE_SHOT)
	set_process(true)


func _on_player_ready(tweens: _ReadyTweens) -> void:
	tweens.close(_poll.bind(_is_any))
	_survey = _ScriptSurvey.new(get_parent())
	_is_introducing = _survey.tells_apart
	_poll()
	_is_introducing = entity != null
	_capture.insist()
	_capture.find_new_parts()


func _on_frame() -> void:
	if is_inside_tree():
		_poll()


func _poll(is_shared := Callable()) -> void:
	_capture.poll(_is_any if _is_introducing else is_shared)
	_is_introducing = false


func _send() -> void:
	if entity == null or _is_refused or _now() - _sent_at < _INTERVAL:
		return
	var client := _Lookup.client(self)
	if client == null or client.me != entity or client.state != TickhallClient.State.PLAYING:
		return
	var news := _capture.take(_now(), _GLIDE_INTERVAL)
	if news.is_empty():
		return
	_sent_at = _now()
	# Only a new name can be refused, so the rest needs no reply.
	var result: TickhallResult
	if _accepted.has_all(news.keys()):
		result = client._playing.post(client._Wire.Kind.NOTE, "look.set", var_to_bytes(news))
	else:
		result = await client.request("look.set", news)
	if result.ok:
		for key: String in news:
			_accepted[key] = true
	elif result.code in ["unknown_message", "too_large", "bad_request"]:
		_is_refused = true
		if not properties.is_empty() or result.code != "unknown_message":
			push_warning("%s has stopped: %s" % [name, result.message])
	else:
		_capture.start_over()


func _bind() -> void:
	if entity == null:
		return
	if entity.is_me:
		_bind_own()
	elif not entity.event.is_connected(_on_event):
		entity.event.connect(_on_event)
		entity.property_changed.connect(_on_property)
		_display = _Display.new(get_parent(), _GLIDE_INTERVAL, animation, properties)
		for property: String in entity.props:
			_on_property(property, entity.props[property])
		# Deferred, so that the copy's own _ready does not undo it.
		_process.call_deferred(0.0)


func _bind_own() -> void:
	_watch()
	var client := _Lookup.client(self) if is_inside_tree() else null
	_capture.tells_heading = client != null and client.room.get("mode") in ["top_down", "platformer"]
	_capture.configure(animation, properties)
	# An earlier node of this player may have left values behind.
	_capture.start_over(func(key: String) -> bool: return entity.props.has(_PREFIX + key))
	_accepted.clear()
	_is_refused = false
	_is_introducing = true


func _on_property(property: String, value: Variant) -> void:
	if property.begins_with(_PREFIX):
		_display.receive(property.trim_prefix(_PREFIX), value)
		set_process(true)


func _on_event(event_name: String, value: Variant) -> void:
	if event_name.begins_with(_PREFIX):
		played.emit(event_name.trim_prefix(_PREFIX), value)


# The properties that the inspector offers.
func _choices() -> PackedStringArray:
	var paths := PackedStringArray()
	var of_any_node := ClassDB.class_get_property_list("Node").map(func(each: Dictionary) -> String: return each.name)
	for node in _Nodes.all(get_parent()):
		# Listing a look's own properties would ask for these again.
		if _Nodes.is_a(node, "Tickhall"):
			continue
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_EDITOR != 0 and property.type in _Channels.PLAIN_TYPES and property.name not in of_any_node:
				paths.append("%s:%s" % [get_parent().get_path_to(node), property.name])
	return paths


static func _is_any(_property: StringName) -> bool:
	return true


# Real time, which Engine.time_scale does not slow.
static func _now() -> float:
	return Time.get_ticks_usec() / 1e6
