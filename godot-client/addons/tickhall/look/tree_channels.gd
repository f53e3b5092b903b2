@tool
## The channels of an AnimationTree: its parameters, and the state of each of its state machines.

const _Channel := preload("channel.gd")

const _PREFIX := "parameters/"
const _LARGEST: float = 1e4
# The tree itself writes these, or takes them back within a frame.
const _UNTOLD: PackedStringArray = [
	"current_length", "current_position", "current_delta", "request", "seek_request", "transition_request",
	"current_index", "prev_index", "prev_xfading", "internal_active", "fade_in_remaining", "fade_out_remaining",
	"time_to_restart", "time", "remaining", "closest", "length_internal", "backward",
]


static func of(tree: AnimationTree) -> Array[_Channel]:
	var channels: Array[_Channel] = [_Channel.new(tree, &"active")]
	var states: Array[_Channel] = []
	for listed: Dictionary in tree.get_property_list():
		var parameter: String = listed.name
		if not parameter.begins_with(_PREFIX):
			continue
		var part := _part(tree, parameter)
		var last := parameter.get_file()
		if part is AnimationNodeStateMachine and last == "playback":
			# A group's states belong to the machine around it.
			if (part as AnimationNodeStateMachine).state_machine_type != AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED:
				states.append(_State.new(tree, parameter, part))
		elif part is AnimationNodeOneShot and last == "active":
			channels.append(_OneShot.new(tree, parameter))
		elif part is AnimationNodeTransition and last == "current_state":
			channels.append(_Transition.new(tree, parameter, part))
		elif part != null and last in _UNTOLD:
			continue
		elif listed.type == TYPE_BOOL:
			channels.append(_Channel.new(tree, parameter))
		elif listed.type in [TYPE_FLOAT, TYPE_VECTOR2]:
			channels.append(_Channel.new(tree, parameter, _Channel._Glide.STRAIGHT, -_LARGEST, _LARGEST))
	# An outer machine starts its inner ones afresh, so it goes first.
	states.sort_custom(func(a: _Channel, b: _Channel) -> bool: return a.property.length() < b.property.length())
	return channels + states


# Returns the node of the tree that a parameter belongs to. A condition has none.
static func _part(tree: AnimationTree, parameter: String) -> AnimationNode:
	var part: AnimationNode = tree.tree_root
	for step: String in parameter.trim_prefix(_PREFIX).get_base_dir().split("/", false):
		if (part is AnimationNodeBlendTree or part is AnimationNodeStateMachine) and part.call(&"has_node", step):
			part = part.call(&"get_node", step)
		elif (part is AnimationNodeBlendSpace1D or part is AnimationNodeBlendSpace2D) and step.is_valid_int():
			part = part.call(&"get_blend_point_node", step.to_int())
		else:
			return null
	return part


class _State extends _Channel:
	var _machine: AnimationNode
	var _has_begun := false

	func _init(tree: AnimationTree, parameter: String, machine: AnimationNode) -> void:
		super(tree, parameter)
		is_plain = false
		_machine = machine

	func read() -> Variant:
		var playback: AnimationNodeStateMachinePlayback = node.get(property)
		return &"" if playback == null else playback.get_current_node()

	func admit(value: Variant) -> Variant:
		return value if value is StringName and value != &"Start" and _machine.call(&"has_node", value) else null

	func write(value: Variant) -> void:
		var playback: AnimationNodeStateMachinePlayback = node.get(property)
		var state: StringName = value
		if not _has_begun:
			_ignore_expressions()
		# A late joiner skips the way there.
		if not playback.is_playing() or (not _has_begun and state != playback.get_current_node()):
			playback.start(state)
		elif state != playback.get_current_node() or not playback.get_travel_path().is_empty():
			playback.travel(state)
		_has_begun = true

	# They would ask the copy's body, which never touches the floor. On a bare node they fail, which counts as false.
	func _ignore_expressions() -> void:
		var tree: AnimationTree = node
		if not tree.has_node(^"TickhallNobody"):
			var nobody := Node.new()
			nobody.name = &"TickhallNobody"
			tree.add_child(nobody, false, Node.INTERNAL_MODE_BACK)
		tree.advance_expression_base_node = ^"TickhallNobody"


class _OneShot extends _Channel:
	func write(value: Variant) -> void:
		if value or node.get(property):
			var request := AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE if value else AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT
			node.set(property.get_base_dir() + "/request", request)


class _Transition extends _Channel:
	var _inputs: AnimationNode

	func _init(tree: AnimationTree, parameter: String, inputs: AnimationNode) -> void:
		super(tree, parameter)
		_inputs = inputs

	func admit(value: Variant) -> Variant:
		return value if (value is String or value is StringName) and _inputs.find_input(str(value)) >= 0 else null

	func write(value: Variant) -> void:
		if str(value) != str(read()):
			node.set(property.get_base_dir() + "/transition_request", value)
