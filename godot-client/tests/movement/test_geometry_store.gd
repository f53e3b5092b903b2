extends "res://tests/harness/test_case.gd"

const Browser := preload("res://addons/tickhall/browser.gd")
const GeometryStore := preload("res://addons/tickhall/movement/geometry_store.gd")

var _server := TCPServer.new()
var _peer: StreamPeerTCP
var _store := GeometryStore.new()
var _body := "walls %d" % randi()
var _digest := _body.sha256_text()
var _path := "user://tickhall/geometry/" + _digest
var _requests := 0
var _headers := ""
var _is_compressed := false


func before_each() -> void:
	_server.listen(0, "127.0.0.1")
	add_child(_store)


func after_each() -> void:
	DirAccess.remove_absolute(_path)
	Browser.origin = ""


func _process(_delta: float) -> void:
	if _server.is_connection_available():
		_peer = _server.take_connection()
	if _peer != null and _peer.poll() == OK and _peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and _peer.get_available_bytes() > 0:
		_peer.get_data(_peer.get_available_bytes())
		var body := _body.to_utf8_buffer().compress(FileAccess.COMPRESSION_GZIP) if _is_compressed else _body.to_utf8_buffer()
		_peer.put_data(("HTTP/1.1 200 OK\r\n%sContent-Length: %d\r\n\r\n" % [_headers, body.size()]).to_utf8_buffer() + body)
		_requests += 1


func test_geometry_is_fetched_once_unless_its_copy_is_damaged() -> void:
	for _time: int in 2:
		check_eq((await _fetch(_digest)).value, _body.to_utf8_buffer())
	check_eq(_requests, 1)
	FileAccess.open(_path, FileAccess.WRITE).store_string("wal")
	check_eq((await _fetch(_digest)).value, _body.to_utf8_buffer())
	check_eq(_requests, 2)


func test_other_bytes_than_the_hash_names_are_refused() -> void:
	_body = "a captive portal"
	check_eq((await _fetch(_digest)).code, "unavailable")
	check(not FileAccess.file_exists(_path))


func test_geometry_loads_behind_a_proxy_that_compresses() -> void:
	_headers = "Content-Encoding: gzip\r\n"
	_is_compressed = true
	check_eq((await _fetch(_digest)).value, _body.to_utf8_buffer())
	DirAccess.remove_absolute(_path)
	# A browser hands Godot the unpacked bytes under the same header.
	Browser.origin = "https://game.example"
	_is_compressed = false
	check_eq((await _fetch(_digest)).value, _body.to_utf8_buffer())
	check_eq(_requests, 2)


func test_a_hash_is_never_taken_for_a_path() -> void:
	check_eq((await _fetch("../".repeat(21) + "x")).code, "bad_frame")
	check_eq(_requests, 0)


func _fetch(digest: String) -> TickhallResult:
	return await _store.fetch("http://127.0.0.1:%d/" % _server.get_local_port(), digest)
