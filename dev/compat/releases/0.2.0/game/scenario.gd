extends Node
## The base of a script that plays. Scenarios use only the public API, and note
## only what is the same in every run.

const PASSWORD: String = "correct horse battery"
const HOST_KEY: String = "the-host-key-of-the-compatibility-fixtures"

var client: TickhallClient = TickhallClient.new()
var notes: PackedStringArray = []

var _heard: Dictionary[String, Variant] = {}


func _ready() -> void:
	client.level_differs.connect(func(why: String) -> void: push_error(why))
	client.message.connect(func(called: String, value: Variant) -> void: _heard[called] = value)
	add_child(client)


func note(what: String, value: Variant) -> void:
	notes.append("%s: %s" % [what, var_to_str(value).replace("\n", "")])


func outcome(what: String, result: TickhallResult) -> void:
	note(what, "ok" if result.ok else result.code)


func must(result: TickhallResult) -> Variant:
	if not result.ok:
		push_error("%s: %s" % [result.code, result.message])
	return result.value


func until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().physics_frame


func hear(called: String) -> Variant:
	await until(func() -> bool: return called in _heard)
	var value: Variant = _heard[called]
	_heard.erase(called)
	return value


## A guest costs no password hash, which would hold up a replay on a busy machine.
func enter(level: String) -> void:
	must(await client.login_as_guest())
	must(await client.join(level))
	note("joined " + client.level, must(await client.request("echo", [1, "two", Vector2(3, 4)])))
	note("the room", [client.room["id"] != "", client.room["code"], client.room["mode"], client.room["settings"]])


## Holds a direction for a second, and then until the player is at the wall.
func walk_to_wall(direction: Vector2, wall_x: float, jump: bool = false) -> void:
	for step: int in 60:
		client.move(direction, jump and step < 10)
		await get_tree().physics_frame
	await until(func() -> bool:
		var at: Vector2 = client.me.position
		return absf(at.x - wall_x) < 0.5
	)
	client.move(Vector2.ZERO)


## Reports a straight walk, and then a rest.
func stroll(from: Variant, to: Variant, turned: Variant) -> void:
	for step: int in 30:
		client.report(lerp(from, to, step / 30.0), (to - from) * 2.0, turned)
		await get_tree().physics_frame
	for _step: int in 30:
		client.report(to, to * 0.0, turned)
		await get_tree().physics_frame


## Has the server spawn, move, turn, change and remove a crate.
func watch_show() -> void:
	client.send("show")
	note("the show", await hear("shown"))


func leave() -> void:
	await get_tree().create_timer(0.3).timeout
	client.leave()
	await get_tree().create_timer(0.2).timeout


func another_client() -> TickhallClient:
	var other: TickhallClient = TickhallClient.new()
	other.url = client.url
	other.account.storage_folder = "user://others"
	add_child(other)
	return other


func open_host() -> TickhallHost:
	var host: TickhallHost = TickhallHost.new()
	host.client.url = client.url
	add_child(host)
	must(await host.open("arena", HOST_KEY, {"capacity": 4, "settings": {"map": "pit"}}))
	return host
