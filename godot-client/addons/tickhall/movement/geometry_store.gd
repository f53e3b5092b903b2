extends HTTPRequest
## Fetches a level's geometry by its hash, and keeps the newest ones on disk.

const _Browser := preload("../browser.gd")

const _FOLDER := "user://tickhall/geometry"
const _KEPT := 64
const _SECONDS := 30.0
const _LARGEST := 256 << 20


# Leaving the tree cancels a request without a word, and its callers would wait for ever.
func _exit_tree() -> void:
	request_completed.emit(RESULT_REQUEST_FAILED, 0, PackedStringArray(), PackedByteArray())


## Returns a result whose value is the bytes that have the SHA-256 [param digest].
func fetch(url: String, digest: String) -> TickhallResult:
	if digest.length() != 64 or not digest.is_valid_hex_number():
		return TickhallResult.failure("bad_frame", "The server named no geometry for the level. Upgrade the server.")
	var path := _FOLDER.path_join(digest)
	if FileAccess.file_exists(path):
		var kept := FileAccess.get_file_as_bytes(path)
		if _digest_of(kept) == digest:
			return TickhallResult.success(kept)
	timeout = _SECONDS
	# A browser unpacks the reply by itself, and Godot would try to unpack it again.
	accept_gzip = not _Browser.is_in_use()
	body_size_limit = _LARGEST
	download_chunk_size = 1 << 20
	var answer: Array = [RESULT_CANT_CONNECT, 0, [], PackedByteArray()]
	if request(url) == OK:
		answer = await request_completed
	var body: PackedByteArray = answer[3]
	if answer[0] != RESULT_SUCCESS or answer[1] != HTTPClient.RESPONSE_OK or _digest_of(body) != digest:
		var why := "The level's walls did not arrive whole from %s (result %d, status %d). A proxy must pass plain HTTP on that path."
		return TickhallResult.failure("unavailable", why % [url, answer[0], answer[1]])
	_keep(path, body)
	return TickhallResult.success(body)


# A cache that cannot be written only costs another download.
func _keep(path: String, bytes: PackedByteArray) -> void:
	if DirAccess.make_dir_recursive_absolute(_FOLDER) != OK:
		return
	var names := Array(DirAccess.get_files_at(_FOLDER))
	names.sort_custom(_is_newer)
	for stale: String in names.slice(_KEPT - 1):
		DirAccess.remove_absolute(_FOLDER.path_join(stale))
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file != null:
		file.store_buffer(bytes)


static func _is_newer(one: String, other: String) -> bool:
	return FileAccess.get_modified_time(_FOLDER.path_join(one)) > FileAccess.get_modified_time(_FOLDER.path_join(other))


static func _digest_of(bytes: PackedByteArray) -> String:
	if bytes.is_empty():
		return ""
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(bytes)
	return hashing.finish().hex_encode()
