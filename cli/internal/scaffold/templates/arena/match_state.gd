class_name MatchState
extends Node3D
## How the match stands. The rules write these variables, and the TickhallSync under this node sends them to every player.

enum Phase { GATHERING, COUNTDOWN, PLAYING, ROUND_OVER, FINISHED }

var phase := Phase.GATHERING
## When the phase ends, on the clock that the server and the players share.
var ends_at := 0.0
var round_number := 0
## The rounds that each team has won.
var scores: Array[int] = [0, 0]
## The team that won the last round, or at the end the match. Zero is a draw.
var winner := 0
## The scoreboard. Each account has a name, team, goals, knockouts, rating and rating_change.
var lines: Dictionary[int, Dictionary] = {}

@onready var sync: TickhallSync = $TickhallSync
