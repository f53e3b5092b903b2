class_name TickhallRecords
extends RefCounted
## What the rooms of all servers share: Dictionaries under keys, and counters. Get it from [member TickhallRoom.records].
##
## [codeblock]
## extends TickhallRoom
##
## func _request_deposit(player: TickhallPlayer) -> Variant:
##     return await records.update("guilds/7", func(guild: Dictionary) -> void:
##         if player.add_stat("gold", -10):
##             guild.gold = guild.get("gold", 0) + 10
##     )
## [/codeblock]
## A key is text of up to 256 bytes that does not start with [code]@[/code]. A read sees all
## that this room changed before it. To wait until the database has a change, await
## [method TickhallServerRoom.store_saves].

const _Feature := preload("../room/records.gd")

var _feature: _Feature


## The result's value is the record as it is stored, which is empty if there is none. Another room may
## change it at any time, so decide nothing costly by it: use [method update].
func read(key: String) -> TickhallResult:
	return await _wait_for("read_record", [key])


## Waits until no other room has the record, and then calls [param change] once, with the record's Dictionary.
## Change that in place. You may also change the players who are there, and all is stored together.
## The result's value is the new Dictionary. A missing record starts empty, and one that is left empty is deleted.
## [br][br]
## [param change] cannot await. If it returns [method TickhallRoom.fail] or hits a script error, all that
## it did is undone, and the result is that failure. After 10 seconds of waiting the code is
## [code]"record_busy"[/code]. With [param make_public], every player's game may read the record from then on.
func update(key: String, change: Callable, make_public: bool = false) -> TickhallResult:
	var result := await _update([key], change, make_public)
	if result.ok:
		result.value = result.value[0]
	return result


## Like [method update], for up to 16 records at once. [param change] gets one Dictionary for each key, and
## the result's value is an Array of them. Rooms that name the keys in different orders cannot block each other.
func update_many(keys: PackedStringArray, change: Callable) -> TickhallResult:
	return await _update(keys.duplicate(), change, false)


## Deletes a record, if it exists.
func delete(key: String) -> TickhallResult:
	return await _wait_for("delete_record", [key])


## Lets every player's game read a record with [member TickhallClient.records], or stops that.
## If the record does not exist, the code is [code]"record_not_found"[/code].
func set_public(key: String, is_public: bool = true) -> TickhallResult:
	return await _wait_for("set_record_public", [key, is_public])


## Gets up to [param limit] records whose keys start with [param prefix], in the order of their keys. The result's
## value has [code]records[/code], each with [code]key[/code], [code]value[/code], [code]version[/code] and
## [code]is_public[/code], and it has [code]next[/code]. Unless that is empty, pass it as [param after] for the next page.
func list(prefix: String, after: String = "", limit: int = 100) -> TickhallResult:
	return await _wait_for("list_records", [prefix, after, limit])


## Adds to a counter, or takes from it. It never waits, however many rooms add at once.
## Counters are apart from records, and start at zero.
func add(key: String, amount: int = 1) -> void:
	_feature.add(key, amount)


## The result's value is a counter. What other rooms added in the last second may be missing.
func count(key: String) -> TickhallResult:
	return await _wait_for("read_counter", [key])


## Like [method TickhallPlayer.deliver], but with no sender, for a prize or a payout. It arrives however many
## deliveries wait. If the character does not exist, it is dropped with a line in the server's log.
func deliver(to: Variant, value: Dictionary) -> void:
	_feature.deliver(0, to, value)


func _wait_for(order: String, args: Array) -> TickhallResult:
	return await _feature.wait_for(order, args)


func _update(keys: PackedStringArray, change: Callable, make_public: bool) -> TickhallResult:
	return await _feature.update(keys, change, make_public)
