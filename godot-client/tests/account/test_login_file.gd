extends "res://tests/harness/test_case.gd"

const LoginFile := preload("res://addons/tickhall/account/login_file.gd")
## As the first release wrote it.
const VERSION_1 := '{"device":"d","guest_secret":"g","refresh_token":"r","version":1}'

var _folder := "user://logins-%d" % randi()


func test_each_open_file_has_its_own_slot_and_gets_it_back() -> void:
	var first := LoginFile.new(_folder)
	var second := LoginFile.new(_folder)
	first.refresh_token = "one"
	second.refresh_token = "two"
	check_eq([first.save(), second.save()], [OK, OK])
	check_eq(FileAccess.get_unix_permissions(first.path) & 0x1FF, 0x180, "owner only")
	second = null
	check_eq(LoginFile.new(_folder).refresh_token, "two")
	first = null
	check_eq(LoginFile.new(_folder).refresh_token, "one")


func test_a_file_reads_the_same_however_it_was_saved() -> void:
	var text := VERSION_1.replace(",", ",\r\n")
	for bytes: PackedByteArray in [
		text.to_utf8_buffer(),
		PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer(),
		PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer(),
	]:
		_write(bytes)
		check_eq(_read(), ["r", "g", "d"], bytes.slice(0, 3).hex_encode())


func test_a_newer_file_is_left_alone() -> void:
	var newer := VERSION_1.replace(":1", ":2")
	var path := _write(newer.to_utf8_buffer())
	var file := LoginFile.new(_folder)
	check_eq(file.refresh_token, "")
	check_eq(file.save(), OK)
	check_eq(FileAccess.get_file_as_string(path), newer)


func test_a_damaged_file_is_set_aside() -> void:
	var path := _write(VERSION_1.left(40).to_utf8_buffer())
	expect_error("cannot read the login in \"%s\"" % path)
	check_eq(LoginFile.new(_folder).save(), OK)
	check_eq(FileAccess.get_file_as_string(path + ".damaged"), VERSION_1.left(40))


func test_a_crash_at_any_step_of_a_save_loses_no_guest() -> void:
	var newer := VERSION_1.replace('"r"', '"r2"')
	# The login file, the draft, and the token that is read. Windows deletes the file before it moves the draft.
	for step: Array in [[VERSION_1, "", "r"], [VERSION_1, newer.left(40), "r"], [VERSION_1, newer, "r2"], ["", newer, "r2"]]:
		var path := _write(str(step[0]).to_utf8_buffer())
		if step[0] == "":
			DirAccess.remove_absolute(path)
		FileAccess.open(path + ".new", FileAccess.WRITE).store_string(str(step[1]))
		check_eq(_read(), [step[2], "g", "d"], str(step))
		# The next save begins by emptying the draft.
		FileAccess.open(path + ".new", FileAccess.WRITE).close()
		check_eq(_read(), [step[2], "g", "d"], "after a second crash")


func _read() -> Array[String]:
	var file := LoginFile.new(_folder)
	return [file.refresh_token, file.guest_secret, file.device]


func _write(bytes: PackedByteArray) -> String:
	DirAccess.make_dir_recursive_absolute(_folder)
	var path := _folder.path_join("login-0.json")
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path
