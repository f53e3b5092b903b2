extends RefCounted
## Keeps HUDs, cameras and sounds from running on the server. Their nodes stay, so that scripts which use them still work.

const _Listed := preload("../sync/listed.gd")
const _Runtime := preload("runtime.gd")
const _SocketBridge := preload("socket_bridge.gd")

const _MUTED_META := &"_tickhall_muted"
const _SILENCE_RATE := 100

static var _hollows: Dictionary[Script, Script] = {}
static var _silences: Dictionary[int, AudioStreamWAV] = {}

var _runtime: _Runtime


## Mutes what needs it in a scene. Call it before that enters the tree.
static func mute_all(node: Node) -> void:
	_mute(node)
	for child in node.get_children():
		mute_all(child)


func _init(runtime: _Runtime) -> void:
	_runtime = runtime
	runtime.opening_level.connect(_on_opening)


func _on_opening() -> void:
	for child in _runtime.level.get_children():
		mute_all(child)
	_runtime.get_tree().node_added.connect(_on_node_added)


# In a test, the rest of the tree is the test's own.
func _on_node_added(node: Node) -> void:
	var level := _runtime.level
	if not is_instance_valid(level) or node == level or not (_runtime.bridge is _SocketBridge or level.is_ancestor_of(node)):
		return
	_mute(node)
	if node is VisibleOnScreenEnabler2D or node is VisibleOnScreenEnabler3D:
		# Nothing is ever on the server's screen, so it would keep its target off for good.
		var target := node.get_node_or_null(str(node.get(&"enable_node_path")))
		node.set(&"enable_node_path", NodePath())
		if target != null:
			target.process_mode = Node.PROCESS_MODE_INHERIT


static func _mute(node: Node) -> void:
	if node.has_meta(_MUTED_META):
		return
	if node is Camera2D or node is Camera3D:
		_hollow_out(node)
	elif _is_hud(node):
		for part: Node in [node] + node.find_children("*", "", true, false):
			_hollow_out(part)
			_silence(part)
			part.process_mode = Node.PROCESS_MODE_DISABLED
	else:
		_silence(node)


static func _is_hud(node: Node) -> bool:
	if not (node is Control or node is CanvasLayer or node is Window):
		return false
	# A health bar over an enemy is part of its look.
	var above := node.get_parent() if node is Control else null
	while above != null:
		if above.is_in_group(_Listed.SYNCED_GROUP):
			return false
		above = above.get_parent()
	return not node.find_children("*", "", true, false).any(_is_of_play)


static func _is_of_play(node: Node) -> bool:
	return node is CollisionObject2D or node is CollisionObject3D or node is TileMapLayer or node is TickhallRoom or node is TickhallSync


# The silence is as long as the sound, since a script may wait for its end.
static func _silence(node: Node) -> void:
	if not (node is AudioStreamPlayer or node is AudioStreamPlayer2D or node is AudioStreamPlayer3D):
		return
	var stream: AudioStream = node.get(&"stream")
	node.set_meta(_MUTED_META, true)
	if stream == null:
		return
	var samples := maxi(ceili(stream.get_length() * _SILENCE_RATE), 1)
	if not _silences.has(samples):
		var data := PackedByteArray()
		data.resize(samples)
		_silences[samples] = AudioStreamWAV.new()
		_silences[samples].mix_rate = _SILENCE_RATE
		_silences[samples].data = data
	node.set(&"stream", _silences[samples])


# The node keeps its type, signals and variables, but its methods that return nothing do nothing.
static func _hollow_out(node: Node) -> void:
	var script: Script = node.get_script()
	if node.has_meta(_MUTED_META):
		return
	node.set_meta(_MUTED_META, true)
	if script == null:
		return
	var values := {}
	for variable in script.get_script_property_list():
		if variable.usage & PROPERTY_USAGE_STORAGE != 0:
			values[variable.name] = node.get(str(variable.name))
	if not _hollows.has(script):
		_hollows[script] = _hollow_of(script)
	node.set_script(_hollows[script])
	for variable: String in values:
		node.set(variable, values[variable])


static func _hollow_of(script: Script) -> Script:
	if script is not GDScript or script.is_built_in():
		return null
	var lines := PackedStringArray(["@tool" if script.is_tool() else "", "extends " + JSON.stringify(script.resource_path)])
	var seen := {"_init": true, "_notification": true}
	for method in script.get_script_method_list():
		var name: String = method.name
		var is_void: bool = method["return"].type == TYPE_NIL and method["return"].usage & PROPERTY_USAGE_NIL_IS_VARIANT == 0
		if is_void and not seen.has(name) and not name.begins_with("@") and method.flags & (METHOD_FLAG_STATIC | METHOD_FLAG_VARARG) == 0:
			var arguments: Array = method.args
			var parameters := range(arguments.size()).map(func(index: int) -> String: return "_unused_%d: Variant = null" % index)
			lines.append("func %s(%s) -> void: pass" % [name, ", ".join(parameters)])
		seen[name] = true
	var hollow := GDScript.new()
	hollow.source_code = "\n".join(lines) + "\n"
	return hollow if hollow.reload() == OK else null
