extends Node
## The base of every test_*.gd. Each method named test_* runs on a fresh instance, which is inside
## the scene tree and is freed afterwards with its children. A test may await. It fails on a
## failed check, on any error or warning that it did not expect, and if it checks nothing.

## How long [method eventually] waits. It is generous, since only a failing test waits it out.
const PATIENCE_MSEC := 60_000

## Read by the runner.
var failures: Array[String] = []
var expected_errors: Array[String] = []
var checks := 0


## Runs before each test. It may await.
func before_each() -> void:
	pass


## Runs after each test. It may await.
func after_each() -> void:
	pass


## Fails the test unless [param condition] holds, and returns it. The test goes on either way.
func check(condition: bool, what := "the condition is false") -> bool:
	checks += 1
	if not condition:
		failures.append("%s: %s" % [_caller(), what])
	return condition


## Checks that two values have the same type and are equal. String and StringName are one type.
func check_eq(got: Variant, want: Variant, what := "value") -> bool:
	var same: bool = _type_of(got) == _type_of(want) and got == want
	return check(same, "" if same else "%s: got %s, want %s" % [what, _show(got), _show(want)])


## Checks that two numbers are at most [param tolerance] apart.
func check_near(got: float, want: float, tolerance: float, what := "value") -> bool:
	var near := absf(got - want) <= tolerance
	return check(near, "" if near else "%s: got %s, want %s ± %s" % [what, got, want, tolerance])


## Declares that the test logs an error or a warning holding [param text], at least once.
func expect_error(text: String) -> void:
	checks += 1
	expected_errors.append(text)


## Waits, frame by frame, until [param condition] returns true. Fails the test if it never does.
func eventually(condition: Callable, what := "the condition") -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	var where := _caller()
	checks += 1
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			failures.append("%s: gave up waiting for %s" % [where, what])
			return false
		await get_tree().process_frame
	return true


## Waits for [param count] frames.
func frames(count := 1) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func _type_of(value: Variant) -> int:
	return TYPE_STRING if value is StringName else typeof(value)


func _show(value: Variant) -> String:
	# var_to_str would write out all that an object leads to, which takes minutes.
	if value is Array:
		var items: Array = value
		return "[%s]" % ", ".join(items.map(_show))
	return str(value) if typeof(value) == TYPE_OBJECT else var_to_str(value)


func _caller() -> String:
	for trace: ScriptBacktrace in Engine.capture_script_backtraces():
		for frame: int in trace.get_frame_count():
			if not trace.get_frame_file(frame).ends_with("/test_case.gd"):
				return "%s:%d" % [trace.get_frame_file(frame), trace.get_frame_line(frame)]
	return "?"
