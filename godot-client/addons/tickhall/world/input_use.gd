extends RefCounted
## Tells whether a script names the Input singleton.

# An export stores scripts as tokens: a header, then a table in which each
# identifier is its length and its UTF-32 letters, with every byte masked.
const _HEADER_SIZE: int = 12
const _UNPACKED_SIZE_AT: int = 8
const _LETTER_MASK: int = 0xb6b6b6b6


## A script that cannot be read counts as one that does.
static func reads_input(script: Script) -> bool:
	if script == null:
		return false
	if script.has_source_code():
		return _source_names_input(script.source_code) or reads_input(script.get_base_script())
	return _tokens_name_input(script.resource_path + "c") or reads_input(script.get_base_script())


static func _source_names_input(source: String) -> bool:
	return RegEx.create_from_string("(?m)^[^#\\n]*\\bInput\\b").search(source) != null


static func _tokens_name_input(path: String) -> bool:
	if not FileAccess.file_exists(path):
		return true
	var file: PackedByteArray = FileAccess.get_file_as_bytes(path)
	var tokens: PackedByteArray = file.slice(_HEADER_SIZE)
	var unpacked_size: int = file.decode_u32(_UNPACKED_SIZE_AT)
	if unpacked_size > 0:
		tokens = tokens.decompress(unpacked_size, FileAccess.COMPRESSION_ZSTD)
	var wanted: PackedInt32Array = PackedInt32Array(["Input".length()])
	for letter: int in "Input".to_ascii_buffer():
		wanted.append(letter ^ _LETTER_MASK)
	return tokens.hex_encode().contains(wanted.to_byte_array().hex_encode())
