extends RefCounted
## Keeps a peer under the server's byte rate, by saying which unreliable packets give way.
##
## It decides for a whole frame. Godot sends to its peers in the same order in each,
## so dropping the end of every frame would starve the same peers for good.

# The rest is for acknowledgements and clock samples.
const _RATE_SHARE: float = 0.9
# The rest is for reliable packets, and for all that comes at once after a stall.
const _BURST_SHARE: float = 0.5
# The commands of SceneMultiplayer. A relayed packet has the inner one after its header.
const _COMMAND_MASK: int = 7
const _COMMAND_SYNC: int = 6
const _COMMAND_SYSTEM: int = 7
const _SYSTEM_RELAY: int = 3
const _RELAY_HEADER_BYTES: int = 6

var _rate: float
var _capacity: float
var _left: float
var _left_at_frame_start: float
var _filled_at: int


## A server that states no [param rate] gets every packet.
func _init(rate: float, burst: float, now_usec: int) -> void:
	_rate = rate * _RATE_SHARE
	_capacity = burst * _BURST_SHARE
	_left = _capacity
	_left_at_frame_start = _capacity
	_filled_at = now_usec


func spend(record: PackedByteArray) -> void:
	_left -= record.size()


func start_frame(now_usec: int) -> void:
	_left = minf(_left + _rate * (now_usec - _filled_at) / 1e6, _capacity)
	_filled_at = now_usec
	_left_at_frame_start = _left


## A synchronizer's state goes first, since the next replaces it. A lost RPC is never made up for.
func allows_unreliable(content: PackedByteArray) -> bool:
	if _rate == 0.0 or _left_at_frame_start > _capacity / 2.0:
		return true
	return _left_at_frame_start > 0.0 and not _is_sync(content)


static func _is_sync(content: PackedByteArray) -> bool:
	var is_relayed: bool = (
		content.size() > _RELAY_HEADER_BYTES and content[0] & _COMMAND_MASK == _COMMAND_SYSTEM and content[1] == _SYSTEM_RELAY
	)
	return content[_RELAY_HEADER_BYTES if is_relayed else 0] & _COMMAND_MASK == _COMMAND_SYNC
