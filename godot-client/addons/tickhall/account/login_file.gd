extends RefCounted
## What one window remembers of its player between runs.
##
## Each running window takes the lowest free slot of a folder, so two windows
## are two players, and each is the same player again after a restart.

const VERSION: int = 1
const _DRAFT_SUFFIX: String = ".new"
const _SLOTS: int = 64
## Below the range from which systems hand out ports by themselves.
const _FIRST_PORT: int = 10_000
const _PORTS: int = 20_000

var refresh_token: String
var guest_secret: String
## Marks this machine as known to the last account, which spares it others' wrong guesses.
var device: String
var path: String

## Godot has no file locks. A loopback port is taken atomically too, and is
## given back when its process ends, even by a crash.
var _lock: PacketPeerUDP = PacketPeerUDP.new()


func _init(folder: String) -> void:
	var slot: int = _take_slot(folder)
	while slot < _SLOTS:
		path = folder.path_join("login-%d.json" % slot)
		_finish_last_save()
		if _read():
			return
		# A newer release of the game owns that file, and will want it back.
		slot = _take_slot(folder, slot + 1)
	path = ""


## Replaces the file whole, so a crash leaves either the old login or the new.
func save() -> Error:
	if path.is_empty():
		return ERR_BUSY
	var error: Error = DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	if error != OK:
		return error
	_finish_last_save()
	var draft: String = path + _DRAFT_SUFFIX
	var file: FileAccess = FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	if OS.has_feature("linuxbsd") or OS.has_feature("macos"):
		var _best_effort: Error = FileAccess.set_unix_permissions(
			draft, FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER
		)
	var written: bool = file.store_string(JSON.stringify({
		"version": VERSION,
		"refresh_token": refresh_token,
		"guest_secret": guest_secret,
		"device": device,
	}))
	file.close()
	return DirAccess.rename_absolute(draft, path) if written else ERR_FILE_CANT_WRITE


# On Windows a rename first deletes its target, so after a crash the draft may be the only copy.
func _finish_last_save() -> void:
	var draft: String = path + _DRAFT_SUFFIX
	if FileAccess.file_exists(draft) and JSON.new().parse(FileAccess.get_file_as_string(draft)) == OK:
		var _best_effort: Error = DirAccess.rename_absolute(draft, path)


func _take_slot(folder: String, first: int = 0) -> int:
	_lock.close()
	if OS.has_feature("web") or _lock.bind(0, "127.0.0.1") != OK:
		return first
	_lock.close()
	var port: int = _FIRST_PORT + ProjectSettings.globalize_path(folder).hash() % _PORTS
	for slot: int in range(first, _SLOTS):
		if _lock.bind(port + slot, "127.0.0.1") == OK:
			return slot
	return _SLOTS


## Returns false if the file must be left alone.
func _read() -> bool:
	if not FileAccess.file_exists(path):
		return true
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	var wide: bool = bytes.size() >= 2 and bytes.decode_u16(0) in [0xFEFF, 0xFFFE]
	var text: String = bytes.get_string_from_utf16() if wide else bytes.get_string_from_utf8()
	var json: JSON = JSON.new()
	if json.parse(text) != OK or json.data is not Dictionary:
		# It may hold a guest's only secret, so it is kept for repair.
		push_warning("Tickhall cannot read the login in \"%s\", and sets it aside as .damaged. Log in again, or repair it." % path)
		return DirAccess.rename_absolute(path, path + ".damaged") == OK
	var stored: Dictionary = json.data
	if type_convert(stored.get("version"), TYPE_INT) > VERSION:
		return false
	refresh_token = str(stored.get("refresh_token", ""))
	guest_secret = str(stored.get("guest_secret", ""))
	device = str(stored.get("device", ""))
	return true
