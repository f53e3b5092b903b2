extends SceneTree
## The base of a script that a Go test drives through internal/testkit. Override [method run].
## The process ends when that returns, and at the first script error, so no test waits in vain.

const ErrorWatch := preload("res://tests/harness/error_watch.gd")

var _errors := ErrorWatch.new()
var _reader := Thread.new()


func _initialize() -> void:
	OS.add_logger(_errors)
	process_frame.connect(_stop_if_broken)
	await process_frame
	await call("run", OS.get_cmdline_user_args())
	_stop_if_broken()
	quit()


func _finalize() -> void:
	OS.remove_logger(_errors)


## The script's work, started once the tree is ready. It may await.
func run(_args: PackedStringArray) -> void:
	push_error("A driven script must override run().")


## Prints an event for the test to await.
func emit(event: String, fields := {}) -> void:
	print(JSON.stringify(fields.merged({"event": event}), "", false, true))


## Waits for the next line that the test sends, while frames go on.
func read_line() -> String:
	_reader.start(func() -> String: return OS.read_string_from_stdin(65536))
	while _reader.is_alive():
		await process_frame
	var line: String = _reader.wait_to_finish()
	return line.strip_edges()


## Saves what the window shows as a PNG. It needs a window, so set Window in the Go test.
func screenshot(path: String) -> void:
	await process_frame
	await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)


func _stop_if_broken() -> void:
	if _errors.saw_script_error:
		# quit() would wait for a thread that may be blocked on standard input.
		OS.kill(OS.get_process_id())
