extends RefCounted
## How the runtime and the server call each other. socket_bridge.gd leads to the real server.

## The server could not do what [method ask] asked.
@warning_ignore("unused_signal")
signal refused(message: String)

## The number of the latest [method ask].
var asked := 0
## How many calls of [method ask] have not returned.
var nesting := 0

var _handlers: Dictionary[String, Callable] = {}


## Has [param handler] take the server's notes and calls of a name. What it returns answers a call.
func serve(name: String, handler: Callable) -> void:
	_handlers[name] = handler


## Sends a note, with the next call or answer. Until then it keeps [param _args], so do not change them.
func tell(_name: String, _args: Array) -> void:
	pass


## Calls the server and waits, while it serves the server's own calls. A refusal gives null.
## If the call changes anything, make it through the journal.
func ask(_name: String, _args: Array) -> Variant:
	return null


## Ends the turn, if one runs, and serves calls until the server gives the next.
func wait_for_turn() -> void:
	pass


## Like [method ask], but a refusal gives zero.
func ask_int(name: String, args: Array) -> int:
	var answer: Variant = ask(name, args)
	return answer if answer is int else 0
