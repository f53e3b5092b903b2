extends RefCounted
## Tells which names a script uses, and from those whether it reads the keys or the mouse.
## The answer is the same in the editor and in an export.

const _INPUT_WORDS: PackedStringArray = ["Input", "get_global_mouse_position", "get_local_mouse_position", "get_mouse_position", "mouse_get_position"]
# Comments and strings match first, so that no name is found inside one.
const _TOKEN := "#.*|\"\"\"[\\s\\S]*?\"\"\"|'''[\\s\\S]*?'''|\"(?:\\\\[\\s\\S]|[^\"\\\\])*+\"|'(?:\\\\[\\s\\S]|[^'\\\\])*+'|([\\p{L}_][\\p{L}\\p{N}_]*)"
# An export stores scripts as tokens: a header, a few counts, then a table in which
# each name is its length and its UTF-32 letters, with every byte masked.
const _HEADER_SIZE: int = 12
const _UNPACKED_SIZE_AT: int = 8
const _LETTER_MASK: int = 0xb6b6b6b6
const _COUNTS: int = 4

static var _words_by_script: Dictionary[int, Dictionary] = {}


## A script that cannot be read, such as one in C#, counts as one that does.
static func reads_input(script: Script) -> bool:
	return names_any(script, _INPUT_WORDS)


static func names_any(script: Script, words: PackedStringArray) -> bool:
	var used := words_of(script)
	for word: String in words:
		if used.has(word):
			return true
	return false


## Returns the names in a script and in those that it extends, as keys.
static func words_of(script: Script) -> Dictionary:
	if script == null:
		return {}
	if not _words_by_script.has(script.get_instance_id()):
		_words_by_script[script.get_instance_id()] = _own_words(script).merged(words_of(script.get_base_script()))
	return _words_by_script[script.get_instance_id()]


static func _own_words(script: Script) -> Dictionary:
	if script is GDScript and script.has_source_code():
		return _words_in_source(script.source_code)
	if script is GDScript and FileAccess.file_exists(script.resource_path + "c"):
		return _words_in_tokens(FileAccess.get_file_as_bytes(script.resource_path + "c"))
	return {"Input": true}


static func _words_in_source(source: String) -> Dictionary:
	var words := {}
	for found: RegExMatch in RegEx.create_from_string(_TOKEN).search_all(source):
		words[found.get_string(1)] = true
	return words


static func _words_in_tokens(file: PackedByteArray) -> Dictionary:
	var tokens := file.slice(_HEADER_SIZE)
	var unpacked_size := file.decode_u32(_UNPACKED_SIZE_AT)
	if unpacked_size > 0:
		tokens = tokens.decompress(unpacked_size, FileAccess.COMPRESSION_ZSTD)
	var at := _COUNTS * 4
	# Godot 4.4 has one more count, so there a length and not a letter comes next.
	if tokens.size() >= at + 8 and tokens[at + 7] != _LETTER_MASK & 0xff:
		at += 4
	var words := {}
	for _index: int in tokens.decode_u32(0):
		var word := ""
		for letter: int in tokens.decode_u32(at):
			word += char(tokens.decode_u32(at + 4 + letter * 4) ^ _LETTER_MASK)
		at += 4 + tokens.decode_u32(at) * 4
		words[word] = true
	return words
