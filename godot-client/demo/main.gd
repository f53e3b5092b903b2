extends Node2D
## The lobby. Its TickhallWorld and login scene do the networking; this script only shows the state.

@onready var _hand: Line2D = $Hall/Hand
@onready var _walker: CharacterBody2D = $Players/Walker
@onready var _world: TickhallWorld = $TickhallWorld
@onready var _figures: Label = %Figures
@onready var _banner: Label = %Banner
@onready var _again: Button = %Again


func _ready() -> void:
	if OS.has_environment("TICKHALL_URL"):
		Tickhall.url = OS.get_environment("TICKHALL_URL")
	_walker.position = Vector2(randf_range(-300.0, 300.0), randf_range(-80.0, 160.0))
	Tickhall.state_changed.connect(_on_state_changed)
	Tickhall.left.connect(_on_failed)
	_world.join_failed.connect(_on_failed)
	_again.pressed.connect(_join_again)
	_on_state_changed(Tickhall.state)


func _process(_delta: float) -> void:
	if Tickhall.me == null:
		_figures.text = ""
		return
	# The clock is the server's, so the hand points the same way in every window.
	_hand.rotation = fposmod(Tickhall.clock.now(), 60.0) * TAU / 60.0
	_figures.text = "%d here   ·   latency %d ms   ·   others drawn %d ms ago" % [
		Tickhall.entities.size(), Tickhall.clock.latency * 1000.0, Tickhall.render_delay * 1000.0
	]


func _on_state_changed(state: TickhallClient.State) -> void:
	_walker.visible = Tickhall.me != null
	_walker.set_physics_process(_walker.visible)
	_again.hide()
	match state:
		TickhallClient.State.JOINING:
			_banner.text = "Joining…"
		TickhallClient.State.RECONNECTING:
			_banner.text = "Reconnecting…"
		TickhallClient.State.PLAYING:
			_banner.text = "Walk with the arrow keys"
		_:
			_banner.text = ""


func _on_failed(_code: String, message: String) -> void:
	_banner.text = message
	_again.visible = Tickhall.account.is_logged_in


func _join_again() -> void:
	var result: TickhallResult = await Tickhall.join(_world.level)
	if not result.ok:
		_on_failed(result.code, result.message)
