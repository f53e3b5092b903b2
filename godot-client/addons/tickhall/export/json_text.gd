@tool
## Writes JSON for people to read in a diff: a shape or a row of tiles to a line.

const _WIDTH := 100


static func of(content: Dictionary) -> String:
	return _write(content, "") + "\n"


static func _write(value: Variant, indent: String) -> String:
	var parts := PackedStringArray()
	var inner := indent + "\t"
	if value is Dictionary:
		var entries: Dictionary = value
		for key: String in entries:
			parts.append("%s: %s" % [_quote(key), _write(entries[key], inner)])
		return _enclose("{", parts, "}", indent, "cells" in entries or (indent.length() > 1 and "points" in entries and "id" not in entries))
	if value is Array:
		var only_numbers := true
		for item: Variant in value:
			only_numbers = only_numbers and (item is int or item is float)
			parts.append(_write(item, inner))
		return _enclose("[", parts, "]", indent, only_numbers)
	if value is String:
		return _quote(str(value))
	if value is float:
		# The point tells the server that 2.0 is not the integer 2.
		var number := JSON.stringify(value, "", false, true)
		return number + ".0" if number.is_valid_int() else number
	return JSON.stringify(value)


static func _enclose(open: String, parts: PackedStringArray, close: String, indent: String, one_line: bool) -> String:
	var line := ", ".join(parts)
	if one_line or parts.is_empty() or (indent.length() > 1 and line.length() <= _WIDTH and "\n" not in line):
		return open + line + close
	return "%s\n%s\t%s\n%s%s" % [open, indent, (",\n\t" + indent).join(parts), indent, close]


# String.json_escape lets most control characters through, and JSON forbids them.
static func _quote(text: String) -> String:
	text = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
	if text.strip_escapes() != text:
		for code in range(1, 32):
			text = text.replace(char(code), "\\u%04x" % code)
	return "\"%s\"" % text
