extends RefCounted
## Finds the saves that a stretch changed, at a cost that does not grow with idle players.
##
## A Dictionary tells nobody of a change, so saves are compared. Those that a stretch reached are
## compared as it ends. A script may also keep a reference into a save, so the rest are swept, a few
## at a time. One that is caught changing unseen is compared after every stretch from then on.

const _Journal := preload("journal.gd")
const _Save := preload("save.gd")

const _ADDON := "res://addons/tickhall/"
## The least that one comparison counts as, in bytes.
const _LEAST_COST := 512

## The room's own. Any handler may change it, most often through a member variable.
var of_room: _Save

var _journal: _Journal
var _open: Array[_Save] = []
var _watched: Dictionary[_Save, bool] = {}
var _next := 0
var _credit := 0


func _init(journal: _Journal) -> void:
	_journal = journal
	journal.flushing.connect(_flush)
	journal.handing_over.connect(_flush_shared)
	journal.discarding.connect(_discard)
	journal.settled.connect(_unwatch)


## Returns the Dictionary, for a script that may change it.
func use(save: _Save) -> Dictionary:
	if not save.is_open:
		save.open()
		_open.append(save)
	if not save.is_touched:
		save.is_touched = true
		_watched[save] = true
	if not save.is_present:
		save.reached_at = _place_in_game()
	elif save.is_shared:
		save.pull()
	return save.live


## Has a save compared when this stretch ends.
func watch(save: _Save) -> void:
	if save.is_open:
		_watched[save] = true


## Has the room's own save compared when this stretch ends.
func watch_room() -> void:
	if of_room != null:
		watch(of_room)


## Keeps watching the saves that this stretch reached, for a function that awaits and may hold on to them.
## It adds them to [param pinned].
func pin(pinned: Array[_Save]) -> void:
	for save in _watched:
		if save.is_touched and save not in pinned:
			save.pins += 1
			pinned.append(save)


## Compares about so many bytes of saves, in turn. A larger save waits until its share has added up.
func sweep(bytes: int) -> void:
	_credit += bytes
	for _each in _open.size():
		_next %= _open.size()
		var save := _open[_next]
		var cost := maxi(save.size, _LEAST_COST)
		if cost > _credit:
			return
		_credit -= cost
		# The save of a player who has left is swept for as long as a script holds that player.
		if save.player.get_ref() == null:
			_watched.erase(save)
			_open.remove_at(_next)
		else:
			_next += 1
			if save not in _watched:
				_flush_one(save)
	_credit = 0


func flush_all() -> void:
	for save in _open:
		_flush_one(save)


func depart(save: _Save) -> void:
	save.is_present = false
	save.is_aliased = false


func _flush() -> void:
	for save in _watched:
		_flush_one(save)


func _flush_one(save: _Save) -> void:
	if save.flush():
		_note_change(save)


func _note_change(save: _Save) -> void:
	if not save.is_touched and save.pins == 0:
		save.is_aliased = true
		_watched[save] = true


func _flush_shared() -> void:
	for save in _watched:
		if save.is_shared:
			_flush_one(save)


func _discard() -> void:
	for save in _open:
		if save.discard():
			_note_change(save)


func _unwatch() -> void:
	if _watched.is_empty():
		return
	for save: _Save in _watched.keys():
		save.is_touched = false
		if save.pins == 0 and not save.is_aliased:
			_watched.erase(save)


func _place_in_game() -> String:
	for frame: Dictionary in get_stack():
		if not str(frame.source).begins_with(_ADDON):
			return " at %s:%d" % [frame.source, frame.line]
	return ""
