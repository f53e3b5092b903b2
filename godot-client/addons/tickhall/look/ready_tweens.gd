extends RefCounted
## Brackets the endless tweens that a scene starts in _ready, such as a bob, which each copy starts too.
##
## Godot steps tweens in the order that they were made, so one made before and one made after mark their turn.

const _FOREVER: float = 1e9

var _host: Node
var _opening: Tween


## Make it before the scene is ready. [param before] is called in each frame, ahead of those tweens.
func _init(host: Node, before: Callable) -> void:
	_host = host
	_opening = _marker(before)


## Call it once the scene is ready. [param after] is called in each frame, behind those tweens. With none, neither is called.
func close(after: Callable) -> void:
	var tweens := _host.get_tree().get_processed_tweens()
	if tweens.slice(tweens.find(_opening) + 1).any(func(tween: Tween) -> bool: return tween.get_loops_left() < 0):
		_marker(after)
	else:
		_opening.kill()


func _marker(callback: Callable) -> Tween:
	var tween := (Engine.get_main_loop() as SceneTree).create_tween().bind_node(_host)
	tween.tween_method(callback.unbind(1), 0.0, 1.0, _FOREVER)
	return tween
