@icon("host.svg")
class_name TickhallHost
extends Node
## One room of a dedicated host. Its children have a [member Node.multiplayer] of their own,
## in which they are peer 1, so one process can hold several rooms.
##
## [codeblock]
## var host := TickhallHost.new()
## add_child(host)
## var result := await host.open("arena", OS.get_environment("TICKHALL_HOST_KEY"))
## if result.ok:
##     host.add_child(preload("res://arena.tscn").instantiate())
## [/codeblock]
## For RPC paths, this node takes the place of a player's [code]/root[/code]: paths below the two
## must match.

## The room has ended. [method open] can make a new one.
signal closed(code: String, message: String)

const _Lookup := preload("../lookup.gd")

## The connection, for its [member TickhallClient.url], [member TickhallClient.clock],
## [member TickhallClient.room] and signals. It has no account. Read only.
var client: TickhallClient = TickhallClient.new()
## The room's peer, which knows who is who and can kick. Null until [method open] succeeds. Read only.
var peer: TickhallPeer


func _init() -> void:
	client.remove_from_group(_Lookup.CLIENT_GROUP)
	client.scene_mode = TickhallClient.SceneMode.KEEP
	client.left.connect(closed.emit)
	add_child(client, false, INTERNAL_MODE_FRONT)


func _enter_tree() -> void:
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())


func _exit_tree() -> void:
	get_tree().set_multiplayer(null, get_path())


## Opens a room that players enter with [code]join(room_name)[/code]. [param options] may
## hold [code]private[/code], [code]capacity[/code] and [code]settings[/code].
func open(room_name: String, host_key: String, options: Dictionary = {}) -> TickhallResult:
	var request: Dictionary = options.merged(
		{"name": room_name, "key": host_key.strip_edges(), "game_version": client.game_version}
	)
	var result: TickhallResult = await client._connection.join(
		client.account._request_anonymously.bind("host", request)
	)
	if result.ok:
		peer = client.multiplayer_peer()
		multiplayer.multiplayer_peer = peer
	return result


## Ends the room. Store what you must keep first.
func close() -> void:
	client.leave()


## The result's value is what a host last stored for this player, or null.
func load_save(peer_id: int) -> TickhallResult:
	return await _request("@load", peer_id)


## Stores any Variant but an object, and returns once the database has it. For a player
## who left, call it in [signal MultiplayerAPI.peer_disconnected], before any await.
func store_save(peer_id: int, value: Variant) -> TickhallResult:
	return await store_saves({peer_id: value})


## Stores a value for each of several peer ids, all of them or none, as a trade needs.
func store_saves(values: Dictionary) -> TickhallResult:
	var saves: Array[Dictionary] = []
	for peer_id: Variant in values:
		saves.append({"peer": peer_id, "value": values[peer_id]})
	return await _request("@store", saves)


func _request(order: String, value: Variant) -> TickhallResult:
	if peer == null:
		return TickhallResult.failure("not_joined", "This host has no room. Await open() first.")
	return await peer._request(order, value, client.request_timeout)
