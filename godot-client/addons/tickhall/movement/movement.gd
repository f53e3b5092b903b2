class_name TickhallMovement
extends RefCounted
## The local player's movement in one room, as [member TickhallClient.movement].
##
## A game reads it, and moves the player with [method TickhallClient.report] or
## [method TickhallClient.move]. Positions are [Vector2] in 2D and [Vector3] in 3D.

## In a reported level, the server moved the player: put your body there, with that velocity.
## [param cause] is [code]spawn[/code], [code]teleport[/code], [code]push[/code] or
## [code]frozen[/code], or the limit that a report broke: [code]horizontal_speed[/code],
## [code]vertical_speed[/code], [code]bounds[/code] or [code]wall[/code].
@warning_ignore("unused_signal")
signal corrected(position: Variant, velocity: Variant, cause: String)
signal _respawn_asked
signal _teleport_asked(position: Variant)

const _Prediction := preload("../steps/prediction.gd")
const _Predictor := preload("predictor.gd")
const _Reporter := preload("reporter.gd")
const _Step := preload("step.gd")
const _Vectors := preload("../vectors.gd")

## Whether the player has a position yet. Read only.
var has_position := false
## Where to draw the player.
var position: Variant:
	get:
		if _prediction != null:
			return _prediction.of_body(&"global_position", _Vectors.narrowed(Vector3.ZERO, _reporter.dimensions == 2))
		return _predictor.position if _predictor != null else _Vectors.narrowed(_reporter.position, _reporter.dimensions == 2)
## The player's velocity, in pixels or metres a second.
var velocity: Variant:
	get:
		if _prediction != null:
			return _prediction.of_body(&"velocity", _Vectors.narrowed(Vector3.ZERO, _reporter.dimensions == 2))
		return _predictor.velocity if _predictor != null else _Vectors.narrowed(_reporter.velocity, _reporter.dimensions == 2)
## Whether the player of a [code]platformer[/code] or [code]scripted[/code] level stands on something.
var is_on_floor: bool:
	get:
		if _prediction != null:
			return _prediction.is_on_floor()
		return _predictor != null and has_position and _predictor.state[_Step.Field.FLAGS] & _Step.Flag.ON_FLOOR != 0
## The player's speed, as the server has set it. In a reported level, your script should use it. Read only.
var speed := 0.0
## The speed at which the player's jumps start, as the server has set it. Read only.
var jump_speed := 0.0
## Whether the server has taken control from the player. Read only.
var is_frozen := false
## How often the server has disagreed about the player's position. Read only.
var corrections := 0

# The first is for top_down and platformer levels, and the second for scripted ones. Otherwise each is null.
var _predictor: _Predictor
var _prediction: _Prediction
var _reporter := _Reporter.new(2)
# The level's setting. Empty if the server is too old to have one.
var _teleports := ""


## Asks to start again at a spawn point. If the level's [member TickhallLevel.teleports] is
## [code]none[/code], the server agrees only for a player who has left the level's bounds.
func respawn() -> void:
	_respawn_asked.emit()


## In a reported level, puts the player at [param to], at rest. [signal corrected] comes at once,
## so a [TickhallWorld] moves your node. If the level's [member TickhallLevel.teleports] does not
## allow that place, the server puts the player back.
func teleport(to: Variant) -> void:
	_teleport_asked.emit(to)


func _may_teleport() -> bool:
	return _teleports in ["known", "any"]


# The next report is not where the player has travelled to.
func _note_teleport() -> void:
	_reporter.has_teleported = not _teleports.is_empty()
