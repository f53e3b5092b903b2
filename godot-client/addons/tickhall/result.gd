class_name TickhallResult
extends RefCounted
## What an awaited call came to: a value, or the cause of its failure.
##
## [codeblock]
## var result := await Tickhall.join("lobby")
## if not result.ok:
##     status_label.text = result.message
## [/codeblock]

## Whether the call succeeded.
var ok: bool = false
## The cause of a failure, for code to compare, such as [code]"wrong_login"[/code].
var code: String = ""
## The cause of a failure and its fix, for people to read.
var message: String = ""
## What a successful call returned.
var value: Variant = null
## The seconds to wait before trying again, or 0 if the server did not say.
var retry_after: float = 0.0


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


func _to_string() -> String:
	return "ok" if ok else "%s: %s" % [code, message]
