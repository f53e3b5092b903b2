class_name Home
extends Node3D
## The main scene: the login, and then the queue. When a match is found, Tickhall changes to arena.tscn.

## Why the player is back here, such as a lost connection.
static var notice := ""

@onready var _orbit: Node3D = $Orbit
@onready var _front: Control = %Front
@onready var _greeting: Label = %Greeting
@onready var _rating: Label = %Rating
@onready var _notice: Label = %Notice


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_notice.text = notice
	notice = ""
	Tickhall.account.logged_in.connect(_show_account)
	Tickhall.account.logged_out.connect(_show_account.unbind(2))
	await _show_account()


func _process(delta: float) -> void:
	_orbit.rotate_y(delta * 0.05)


func _show_account() -> void:
	_front.visible = Tickhall.account.is_logged_in
	if not _front.visible:
		return
	_greeting.text = Tickhall.account.username
	_rating.text = ""
	var rating := await Tickhall.matchmaking.rating("arena")
	_rating.text = "Rating %.0f" % rating.value if rating.ok else rating.message


# A private room needs no other players, and changes no rating. A party's leader takes the party along.
func _on_practice_pressed() -> void:
	var joined := await Tickhall.party.join("arena", {"private": true})
	_notice.text = joined.message
