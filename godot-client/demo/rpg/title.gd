extends CanvasLayer
## The demo's first scene. After the login, the player is back where they left off.

const Menu := preload("../menu.gd")


func _ready() -> void:
	if OS.has_environment("TICKHALL_URL"):
		Tickhall.url = OS.get_environment("TICKHALL_URL")
	Tickhall.scene_mode = TickhallClient.SceneMode.CHANGE
	Tickhall.account.logged_in.connect(_enter)


func _enter() -> void:
	# Under the root, the menu outlasts every change of scene.
	var menu := Menu.new()
	get_tree().root.add_child(menu)
	menu.carry_on.call_deferred()
