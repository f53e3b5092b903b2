## Awaits a call on behalf of a node.
##
## Godot reports a leak for each node that is freed while it awaits a function, as when the game
## closes during a join. A static function belongs to no node, so it always gets to finish.


## Passes the result of [param request] to [param done], unless the node of that is gone by then.
static func start(request: Callable, done: Callable) -> void:
	_run.call(request, done)


static func _run(request: Callable, done: Callable) -> void:
	var result: TickhallResult = await request.call()
	if done.is_valid():
		done.call(result)
