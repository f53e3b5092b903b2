extends SceneTree
## Runs the test_* methods of every tests/**/test_*.gd. Start it with scripts/test-godot.
##
## Each argument is a filter: a part of a file's path, and optionally a colon and a part of a
## method's name, as in "clock" or "clock/test_clock:sleep". --from=FOLDER looks there instead.

const ErrorWatch := preload("res://tests/harness/error_watch.gd")
const Files := preload("res://tests/harness/files.gd")
const TestCase := preload("res://tests/harness/test_case.gd")
const TIME_LIMIT_MSEC := 300_000

var _errors := ErrorWatch.new()
var _filters: Array[String] = []
var _passed := 0
var _failed := 0
var _running := false


func _initialize() -> void:
	OS.add_logger(_errors)
	var folder := "res://tests"
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--from="):
			folder = argument.trim_prefix("--from=")
		else:
			_filters.append(argument)
	await process_frame
	for path: String in Files.find(folder, "test_*.gd"):
		if not path.ends_with("harness/test_case.gd"):
			await _run_file(path)
	OS.remove_logger(_errors)
	if _passed + _failed == 0:
		printerr("No test matches %s." % [_filters])
	print("GDScript: %d passed, %d failed" % [_passed, _failed])
	quit(0 if _passed > 0 and _failed == 0 else 1)


func _run_file(path: String) -> void:
	var wanted := _method_filters(path)
	if wanted.is_empty():
		return
	var script: GDScript = load(path)
	var problems := _errors.take()
	if script == null or not script.can_instantiate() or not problems.is_empty():
		problems.append("the file does not compile")
		_record(path, problems, 0)
		return
	var done: Array[String] = []
	for method: Dictionary in script.get_script_method_list():
		var name: String = method.name
		var matches := func(part: String) -> bool: return part.is_empty() or part in name
		if name.begins_with("test_") and name not in done and wanted.any(matches):
			done.append(name)
			await _run_test(script, name)


func _method_filters(path: String) -> Array[String]:
	var parts: Array[String] = []
	if _filters.is_empty():
		parts.append("")
	for filter: String in _filters:
		if filter.begins_with(":") or filter.get_slice(":", 0) in path:
			parts.append(filter.get_slice(":", 1) if ":" in filter else "")
	return parts


func _run_test(script: GDScript, method: String) -> void:
	var started := Time.get_ticks_msec()
	var title := "%s:%s" % [script.resource_path, method]
	var instance: Object = script.new()
	var test := instance as TestCase
	if test == null:
		_record(title, ["the file must extend res://tests/harness/test_case.gd"], 0)
		return
	root.add_child(test)
	_running = true
	_play.call_deferred(test, method)
	while _running and Time.get_ticks_msec() - started < TIME_LIMIT_MSEC:
		await process_frame
	var problems := test.failures
	var expected := test.expected_errors
	if _running:
		problems.append("an await never ended")
	if test.checks == 0:
		problems.append("the test checked nothing")
	test.queue_free()
	await process_frame
	paused = false
	Engine.time_scale = 1.0
	problems.append_array(_surprises(_errors.take(), expected))
	_record(title, problems, Time.get_ticks_msec() - started)


func _play(test: TestCase, method: String) -> void:
	for step: String in ["before_each", method, "after_each"]:
		await test.call(step)
	_running = false


func _surprises(logged: Array[String], expected: Array[String]) -> Array[String]:
	var surprises: Array[String] = []
	for error: String in logged:
		if not expected.any(func(text: String) -> bool: return text in error):
			surprises.append("logged " + error)
	for text: String in expected:
		if not logged.any(func(error: String) -> bool: return text in error):
			surprises.append("never logged " + text)
	return surprises


func _record(title: String, problems: Array[String], msec: int) -> void:
	if problems.is_empty():
		_passed += 1
	else:
		_failed += 1
	print("%s %s (%d ms)" % ["ok  " if problems.is_empty() else "FAIL", title, msec])
	for problem: String in problems.slice(0, 20):
		print("       ", problem)
