extends RefCounted
## Feeds the clock from PING and PONG, and starts it over for another server.

const _Wire := preload("wire.gd")

const _PINGS_REMEMBERED: int = 64
const _STALE_USEC: int = 60_000_000

var clock: TickhallClock = TickhallClock.new()

var _url: String = ""
var _server: String = ""
var _next_id: int = 0
var _sent_at: Dictionary[int, int] = {}
var _sampled_at: int = 0


## A socket has opened. A clock that is fresh for this address is kept, so that
## a portal within one server waits for no burst.
func connected(url: String) -> void:
	_sent_at.clear()
	if url != _url or clock._local_usec() - _sampled_at > _STALE_USEC:
		_server = ""
		clock._reset()
	else:
		clock._resync()
	_url = url


func welcomed(server: String) -> void:
	if not _server.is_empty() and server != _server:
		clock._reset()
	_server = server


## Returns a PING to send at once, or nothing if none is due.
func due_ping() -> PackedByteArray:
	if not clock._take_due_sample():
		return PackedByteArray()
	_next_id = (_next_id + 1) & 0xffff
	_sent_at.erase((_next_id - _PINGS_REMEMBERED) & 0xffff)
	_sent_at[_next_id] = clock._local_usec()
	return _Wire.ping(_next_id, roundi(clock.latency * 1000.0))


func ponged(id: int, arrived_usec: int, held_usec: int) -> void:
	if _sent_at.has(id):
		_sampled_at = clock._local_usec()
		clock._add_sample(_sent_at[id], arrived_usec, arrived_usec + held_usec, _sampled_at)
		_sent_at.erase(id)
