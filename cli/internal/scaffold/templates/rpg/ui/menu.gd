class_name Menu
extends GameWindow
## The pause menu. It stops this game's scene, while the room goes on for everyone else.

@onready var _guest: Control = %Guest
@onready var _username: LineEdit = %Username
@onready var _password: LineEdit = %Password


func _ready() -> void:
	super()
	visibility_changed.connect(func() -> void: get_tree().paused = visible)
	_close.pressed.connect(_resume)


# A party's leader can take this player to another level while they are paused.
func _exit_tree() -> void:
	get_tree().paused = false


func _fill() -> void:
	_guest.visible = Tickhall.account.is_guest


func _resume() -> void:
	if Tickhall.state == TickhallClient.State.OFFLINE:
		var joined := await Tickhall.join("town")
		visible = not joined.ok
		finish(joined)


func _on_keep_pressed() -> void:
	var result := await Tickhall.account.upgrade_guest(_username.text, _password.text)
	finish(result, "Your progress is safe. Log in with that name anywhere.")


func _on_characters_pressed() -> void:
	Tickhall.leave()
	get_tree().change_scene_to_file("res://characters.tscn")


func _on_log_out_pressed() -> void:
	await Tickhall.logout()
	get_tree().change_scene_to_file("res://main.tscn")


func _on_quit_pressed() -> void:
	get_tree().quit()
