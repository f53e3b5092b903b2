class_name TickhallResult
extends RefCounted
## The result of an awaited call: a value, or the cause of its failure.
##
## [codeblock]
## var result := await Tickhall.join("lobby")
## if not result.ok:
##     print(result.message)
## [/codeblock]

const _Unread := preload("unread.gd")

## Whether the call succeeded.
var ok: bool = false:
	get:
		_mark_read()
		return ok
## The cause of a failure, for code to compare, such as [code]"wrong_login"[/code].
var code: String = "":
	get:
		_mark_read()
		return code
## The cause of a failure and its fix, for people to read.
var message: String = "":
	get:
		_mark_read()
		return message
## What a successful call returned. Read only.
var value: Variant = null
## The seconds to wait before trying again, or 0 if the server did not say. Read only.
var retry_after: float = 0.0

var _unread: _Unread


## Returns a result that succeeded.
static func success(returned: Variant = null) -> TickhallResult:
	var result: TickhallResult = TickhallResult.new()
	result.ok = true
	result.value = returned
	return result


## Returns a result that failed.
static func failure(cause: String, explanation: String, wait: float = 0.0) -> TickhallResult:
	var result: TickhallResult = TickhallResult.new()
	result.code = cause
	result.message = explanation
	result.retry_after = wait
	return result


# A failure may be shared by several calls, so each gets a copy to read.
func _or_warning() -> TickhallResult:
	if ok or code == "cancelled":
		return self
	var copy: TickhallResult = failure(code, message, retry_after)
	copy._unread = _Unread.new(message)
	return copy


func _mark_read() -> void:
	if _unread != null:
		_unread.message = ""


func _to_string() -> String:
	return "ok" if ok else "%s: %s" % [code, message]
