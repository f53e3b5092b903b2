extends RefCounted
## Which errors are temporary, and how long to wait before the next try.

const _TEMPORARY: Array[String] = [
	"connection_lost", "unreachable", "timeout", "unavailable", "internal", "save_busy",
	"ticket_timeout", "bad_ticket",
	# The address worked before, so these come from a server cut off in a handshake, or a proxy that lacks it.
	"not_tickhall", "tls_failed",
]
## After one of these, the seat is gone and only a new join helps.
const _SEAT_IS_GONE: Array[String] = [
	"resume_failed", "shutting_down", "server_not_found", "server_replaced", "too_slow",
	"level_changed",
]
const _FIRST_WAIT: float = 0.25
const _LONGEST_WAIT: float = 3.0

var _ceiling: float = _FIRST_WAIT
# The game may have seeded the global generator, and then every player would wait alike.
var _random: RandomNumberGenerator = RandomNumberGenerator.new()


static func is_temporary(fault: TickhallResult) -> bool:
	if fault.code == "rate_limited":
		return fault.retry_after > 0.0
	return fault.code in _TEMPORARY or seat_is_gone(fault)


static func seat_is_gone(fault: TickhallResult) -> bool:
	return fault.code in _SEAT_IS_GONE or fault.code == "room_crashed" and fault.retry_after > 0.0


## The seconds to wait after [param fault]: doubling, and spread so that the
## players of a server that fell do not all come back at once.
func next_wait(fault: TickhallResult) -> float:
	var wait: float = _random.randf_range(_ceiling / 2.0, _ceiling)
	_ceiling = minf(_ceiling * 2.0, _LONGEST_WAIT)
	return wait + fault.retry_after
