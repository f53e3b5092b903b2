extends RefCounted
## Decides which of a game's reports the server needs: those that tell of a change, and ten a
## second while the player moves. Times are microseconds since the room's start.

signal payload_ready(bytes: PackedByteArray)

const _Payload := preload("payload.gd")

# Both are a little under a whole number of frames.
const _MOVING_USEC := 99_000
const _LEAST_USEC := 32_000
const _TOLERANCE_2D := 0.1
const _TOLERANCE_3D := 0.002
const _TURN_TOLERANCE := 0.001

var dimensions: int
var position := Vector3.ZERO
var velocity := Vector3.ZERO
## Makes the next report that is sent a teleport.
var has_teleported := false

var _tolerance: float
var _real_velocity := Vector3.ZERO
var _rotation := Vector3.ZERO
var _stamp := 0
var _epoch := 0
var _has_news := false
var _is_first := true
var _sent_position := Vector3.ZERO
var _sent_velocity := Vector3.ZERO
var _sent_rotation := Vector3.ZERO
var _sent_stamp := -_LEAST_USEC


func _init(of_level: int) -> void:
	dimensions = of_level
	_tolerance = _TOLERANCE_2D if dimensions == 2 else _TOLERANCE_3D


func report(stamp: int, at: Vector3, moving: Vector3, turned: Vector3) -> void:
	position = at
	velocity = moving
	# The game's seconds are not the server's while its time is scaled.
	moving *= Engine.time_scale
	_real_velocity = moving
	_rotation = turned
	_stamp = maxi(stamp, _stamp)
	var age := _stamp - _sent_stamp
	var stopped := moving == Vector3.ZERO and _sent_velocity != Vector3.ZERO
	_has_news = (
		_is_first
		or has_teleported
		or stopped
		or (moving != Vector3.ZERO and age >= _MOVING_USEC)
		or moving.distance_to(_sent_velocity) > _tolerance * 10.0
		or at.distance_to(_sent_position + _sent_velocity * (age / 1e6)) > _tolerance
		or turned.distance_to(_sent_rotation) > _TURN_TOLERANCE
	)
	# A stop that came late would show as a step too far, and a step back.
	if stopped or (_has_news and age >= _LEAST_USEC):
		_send()


## Sends a change that was held back, if no newer report has followed it.
func advance(now: int) -> void:
	if _has_news and now - _stamp > _MOVING_USEC:
		_send()


## Takes a place from the server. Only reports that follow it count.
func obey(epoch: int, at: Vector3) -> void:
	_epoch = epoch
	position = at
	velocity = Vector3.ZERO
	has_teleported = false
	_has_news = false
	_is_first = true


## Makes the next report count as a change, as the last may have been lost.
func repeat() -> void:
	_is_first = true


func _send() -> void:
	_sent_position = position
	_sent_velocity = _real_velocity
	_sent_rotation = _rotation
	_sent_stamp = _stamp
	_has_news = false
	_is_first = false
	var kind := _Payload.Sent.TELEPORT if has_teleported else _Payload.Sent.REPORT
	has_teleported = false
	payload_ready.emit(_Payload.report(_epoch, _stamp, position, _real_velocity, _rotation, dimensions, kind))
