extends RefCounted
## Reads the protocol's field types from a frame. After the first problem every
## read gives zero, so a caller checks once for each record.

## What is wrong with the frame, or empty.
var problem: String = ""

var _frame: PackedByteArray
var _at: int = 0


func _init(frame: PackedByteArray) -> void:
	_frame = frame


func has_more() -> bool:
	return _at < _frame.size()


func fail(why: String) -> void:
	if problem.is_empty():
		problem = why
	_at = _frame.size()


func u8() -> int:
	return _frame[_at - 1] if _advance(1) else 0


func u16() -> int:
	return _frame.decode_u16(_at - 2) if _advance(2) else 0


func i64() -> int:
	return _frame.decode_s64(_at - 8) if _advance(8) else 0


func unsigned() -> int:
	var number: int = 0
	var shift: int = 0
	while _at < _frame.size() and shift < 63:
		var byte: int = _frame[_at]
		_at += 1
		number |= (byte & 0x7f) << shift
		if byte < 0x80:
			return number
		shift += 7
	fail("a number is cut short or too long")
	return 0


func signed() -> int:
	var folded: int = unsigned()
	return (folded >> 1) ^ -(folded & 1)


func take(size: int) -> PackedByteArray:
	return _frame.slice(_at - size, _at) if _advance(size) else PackedByteArray()


func bytes() -> PackedByteArray:
	return take(unsigned())


func text() -> String:
	return bytes().get_string_from_utf8()


## An empty value reads as null. Objects are never decoded.
func value() -> Variant:
	var encoded: PackedByteArray = bytes()
	return null if encoded.is_empty() else bytes_to_var(encoded)


func _advance(size: int) -> bool:
	if size > _frame.size() - _at:
		fail("a field is cut short")
		return false
	_at += size
	return true
