@tool
@icon("board.svg")
class_name TickhallBoard
extends Node
## Declares a leaderboard for the whole game. Put it in the scene of any one level.
##
## Rules add scores with [method TickhallPlayer.submit_score], or [member stat] does so with no code. A board that
## has no node keeps each player's highest score for ever. The server learns of a change
## when you choose Project > Tools > Export Tickhall Levels.

const _Values := preload("../room/values.gd")

## What rules submit to, and what [method TickhallClient.leaderboard] reads.
@export var board_name := "":
	set(value):
		board_name = value
		update_configuration_warnings()
## Which of a player's scores counts: the highest, the lowest (as for a lap time), their sum, or the latest.
@export_enum("highest", "lowest", "sum", "latest") var keep := "highest"
## A stat that feeds the board, such as [code]gold[/code]. A sum gets each gain, and any other board each new value.
@export var stat := ""
## How often the board starts afresh. Past periods can still be read.
@export_enum("never", "daily", "weekly", "season") var resets := "never":
	set(value):
		resets = value
		notify_property_list_changed()
## When period 1 starts, in UTC, as in [code]2030-01-31 18:00[/code]. So it sets the hour and the weekday of
## each reset. If it is empty, days start at midnight UTC, and weeks on Monday.
@export_placeholder("2030-01-31 18:00") var starts := "":
	set(value):
		starts = value
		update_configuration_warnings()
## The length of a season.
@export_range(1, 3650, 1, "suffix:days") var season_days := 28
## How many rows [method TickhallRoom._on_period_end] gets.
@export_range(1, 10000) var prize_ranks := 100


func _validate_property(property: Dictionary) -> void:
	var is_unused: bool = resets != "season" if property.name == "season_days" else resets == "never" and property.name in ["starts", "prize_ranks"]
	if is_unused:
		property.usage &= ~PROPERTY_USAGE_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not _Values.is_name(board_name):
		warnings.append("Set Board Name, such as kills. It has up to 64 bytes, and does not start with @.")
	if _origin() < 0:
		warnings.append("Starts is no date. Write it as 2030-01-31 or 2030-01-31 18:00, in UTC.")
	return warnings


# When period 1 starts, in seconds since the Unix epoch, or -1.
func _origin() -> int:
	var text := "2024-01-01" if starts.strip_edges().is_empty() else starts.strip_edges()
	var parts := RegEx.create_from_string("^(\\d{4})-(0[1-9]|1[0-2])-(\\d\\d)(?: ([01]\\d|2[0-3]):([0-5]\\d))?$").search(text)
	if parts == null or int(parts.get_string(1)) < 1970:
		return -1
	var month := Time.get_unix_time_from_datetime_string(text.left(8) + "01")
	var day := month + (int(parts.get_string(3)) - 1) * 86400
	if Time.get_date_string_from_unix_time(day) != text.left(10):
		return -1
	return day + int(parts.get_string(4)) * 3600 + int(parts.get_string(5)) * 60
