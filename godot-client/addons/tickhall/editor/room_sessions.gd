@tool
extends EditorDebuggerPlugin
## The panel's server lends its scripted rooms to the editor's debugger. The editor counts a run as
## over when its last session ends, so this ends the run when only rooms are left.

var _rooms: Array[EditorDebuggerSession] = []


func _has_capture(capture: String) -> bool:
	return capture == "tickhall"


func _capture(_message: String, _data: Array, session_id: int) -> bool:
	_rooms.append(get_session(session_id))
	return true


func _setup_session(session_id: int) -> void:
	get_session(session_id).stopped.connect(_on_stopped.bind(session_id))


func _on_stopped(session_id: int) -> void:
	var stopped := get_session(session_id)
	if stopped in _rooms:
		_rooms.erase(stopped)
		return
	for session: EditorDebuggerSession in get_sessions():
		if session.is_active() and session not in _rooms:
			return
	if not _rooms.is_empty():
		EditorInterface.stop_playing_scene.call_deferred()
