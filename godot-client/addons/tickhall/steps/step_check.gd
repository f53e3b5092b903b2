## Warns of what a step must not use, since the server and a replay would get another result.
##
## It reads the source of the body's scripts, and follows calls by their names from _tickhall_step.

const _ADVICE: Dictionary[String, String] = {
	"(?<![\\w.])Input\\.(?!(?:[gs]et_)?mouse_mode|MOUSE_MODE|\\w+_vibration|vibrate_)\\w+|\\bget_(?:global_|local_)?mouse_position":
		"the server has no keys or mouse. Use the step's input, and add_input in _tickhall_setup for the mouse",
	"\\b(?:rand[fi](?:_range)?|randfn|pick_random|shuffle)(?=\\()":
		"each side would draw other numbers. Use rand_from_seed with a seed in a variable",
	"\\bcreate_timer|\\.(?:is_stopped|time_left)\\b|(?i:timer)\\w*\\.start":
		"a timer cannot be replayed. Count down a variable by delta",
	"\\bawait\\b":
		"what follows it runs outside the step. Count down a variable by delta",
	"\\bTime\\.get_\\w+|\\bEngine\\.get_(?:physics_frames|process_frames|frames_drawn)":
		"each side has another clock. Add delta to a variable",
}
const _TEXT_OR_COMMENT := "\"(?:\\\\.|[^\"\\\\])*\"|'(?:\\\\.|[^'\\\\])*'|#.*"
const _FUNCTION := "^(?:static\\s+)?func\\s+(\\w+)"
const _CALL := "(\\w+)\\("
# What runs under such a condition is an effect, or runs on the server alone.
const _EXEMPTING := "^\\s*(?:el)?if\\b.*(?:(?:not\\s+|!)[\\w.]*is_replay|(?<!not )(?<!!)TickhallRoom\\.is_server)"

static var _checked: Dictionary[int, bool] = {}


static func warn_once(body: Node) -> void:
	var script: Script = body.get_script()
	if not _checked.has(script.get_instance_id()):
		_checked[script.get_instance_id()] = true
		for problem in problems_of(body):
			push_warning("Tickhall: " + problem)


static func problems_of(body: Node) -> PackedStringArray:
	var lines_by_function := _functions_under(body)
	var call_pattern := RegEx.create_from_string(_CALL)
	var patterns := _ADVICE.keys().map(RegEx.create_from_string)
	var problems := PackedStringArray()
	var reached := PackedStringArray(["_tickhall_step"])
	var visited := 0
	while visited < reached.size():
		for line: _Line in lines_by_function.get(reached[visited], []):
			for called in call_pattern.search_all(line.code):
				if called.get_string(1) not in reached:
					reached.append(called.get_string(1))
			for pattern: RegEx in patterns:
				var found := pattern.search(line.code)
				if found != null:
					problems.append("%s uses %s in a step, but %s." % [line.place, found.get_string(), _ADVICE[pattern.get_pattern()]])
		visited += 1
	return problems


static func _functions_under(body: Node) -> Dictionary[String, Array]:
	var lines_by_function: Dictionary[String, Array] = {}
	var seen: Array[Script] = []
	for node: Node in [body] + body.find_children("*", "", true, false):
		var script: Script = node.get_script()
		while script != null and script not in seen and not script.get_global_name().begins_with("Tickhall"):
			seen.append(script)
			_add_functions(script, lines_by_function)
			script = script.get_base_script()
	return lines_by_function


static func _add_functions(script: Script, lines_by_function: Dictionary[String, Array]) -> void:
	var text_or_comment := RegEx.create_from_string(_TEXT_OR_COMMENT)
	var function := RegEx.create_from_string(_FUNCTION)
	var exempting := RegEx.create_from_string(_EXEMPTING)
	var lines: Array = []
	# Lines that are indented deeper than this are exempt.
	var exempt_beyond := INF
	var source := script.source_code.split("\n")
	for index in source.size():
		var code := text_or_comment.sub(source[index], "", true).strip_edges(false, true)
		var indent := code.length() - code.strip_edges(true, false).length()
		if code.is_empty() or indent > exempt_beyond:
			continue
		exempt_beyond = INF if exempting.search(code) == null else float(indent)
		var header := function.search(code)
		if header != null:
			lines = lines_by_function.get_or_add(header.get_string(1), [])
		elif indent == 0 and not code.begins_with(")"):
			lines = []
		if is_inf(exempt_beyond):
			lines.append(_Line.new("%s:%d" % [script.resource_path, index + 1], code))


class _Line:
	var place: String
	var code: String

	func _init(where: String, what: String) -> void:
		place = where
		code = what
