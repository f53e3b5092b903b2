extends CanvasLayer
## What a player sees over the match: the score, the clock, their health and the news.

const NEWS_SECONDS := 5.0

@export var state: MatchState
@export var fighter: Fighter

@onready var _scores: Array[Label] = [%EmberScore, %TideScore]
@onready var _clock: Label = %Clock
@onready var _round: Label = %Round
@onready var _banner: Label = %Banner
@onready var _health: ProgressBar = %Health
@onready var _sights: Control = %Sights
@onready var _hint: Control = %Hint
@onready var _scoreboard: Scoreboard = %Scoreboard
@onready var _menu: Menu = %Menu


func _ready() -> void:
	_scoreboard.watch(state)
	fighter.shot_landed.connect(_flash.bind(%HitMark).unbind(2))
	Tickhall.entity_event.connect(_on_entity_event)
	Tickhall.message.connect(_on_message)
	Tickhall.left.connect(_on_left)


func _process(_delta: float) -> void:
	var seconds := maxi(ceili(state.ends_at - Tickhall.clock.now()), 0)
	for index in _scores.size():
		_scores[index].text = str(state.scores[index])
	_clock.text = "%d:%02d" % [floori(seconds / 60.0), seconds % 60] if state.phase == MatchState.Phase.PLAYING else "VS"
	_round.text = "ROUND %d" % maxi(state.round_number, 1)
	_banner.text = _headline(seconds)
	if Tickhall.me != null:
		_health.max_value = Tickhall.me.props.get("max_health", 1)
		_health.value = Tickhall.me.props.get("health", 0)

	var is_finished := state.phase == MatchState.Phase.FINISHED
	_scoreboard.visible = not _menu.visible and (is_finished or Input.is_action_pressed("scoreboard"))
	_sights.visible = state.phase != MatchState.Phase.GATHERING and not _scoreboard.visible and not _menu.visible
	_banner.visible = _sights.visible or Tickhall.state == TickhallClient.State.RECONNECTING
	_hint.visible = _sights.visible and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED
	if is_finished:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _headline(seconds: int) -> String:
	if Tickhall.state == TickhallClient.State.RECONNECTING:
		return "Reconnecting…"
	match state.phase:
		MatchState.Phase.COUNTDOWN:
			return str(maxi(seconds, 1))
		MatchState.Phase.PLAYING when fighter.is_out:
			return "Knocked out"
		MatchState.Phase.ROUND_OVER:
			return "Nobody wins the round" if state.winner == 0 else "%s wins the round" % Teams.name_of(state.winner)
	return ""


func _flash(mark: Control) -> void:
	create_tween().tween_property(mark, "modulate:a", 0.0, 0.4).from(1.0)


func _on_entity_event(entity: TickhallEntity, event_name: String, _value: Variant) -> void:
	if entity.is_me and event_name == "hurt":
		_flash(%Pain as Control)


func _on_message(message_name: String, value: Variant) -> void:
	if message_name == "news":
		var line := Label.new()
		line.text = str(value)
		line.theme_type_variation = &"Plate"
		line.size_flags_horizontal = Control.SIZE_SHRINK_END
		%News.add_child(line)
		line.create_tween().tween_callback(line.queue_free).set_delay(NEWS_SECONDS)


func _on_left(code: String, message: String) -> void:
	Home.notice = "" if code == "left" else message
	get_tree().change_scene_to_file.call_deferred("res://main.tscn")
