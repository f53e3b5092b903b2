## Only the server loads this, since Godot 4.4 has no variadic functions.


## Returns a function for any signal, which passes [param take] the signal's arguments as one Array.
static func gather(take: Callable) -> Callable:
	return func(...args: Array) -> void: take.call(args)
