extends RefCounted
## One direction of a link, on simulated time in microseconds. It has the delays of internal/network/lag.
## Packets arrive in order, so a spike holds up all behind it.

## For each link: base delay, mean of the exponential jitter, chance of a spike, and the spike's
## least and most. Times are in milliseconds.
const LINKS: Dictionary[String, Array] = {
	"fibre": [8.0, 1.0, 0.0, 0.0, 0.0],
	"wifi": [25.0, 8.0, 0.03, 100.0, 300.0],
	"mobile": [60.0, 25.0, 0.05, 200.0, 600.0],
}

## Added to every delay. Change it to imitate a new route.
var extra_usec := 0

var _profile: PackedFloat64Array
var _random := RandomNumberGenerator.new()
var _last_arrival := 0
var _arrivals: Array[int] = []
var _packets: Array = []


func _init(link: String, random_seed: int) -> void:
	_profile = PackedFloat64Array(LINKS[link])
	_random.seed = hash(random_seed)


## Draws the time at which a packet sent at [param now] arrives. Call it in the order of sending.
func arrival(now: int) -> int:
	var msec := _profile[0] - _profile[1] * log(maxf(_random.randf(), 1e-9))
	if _random.randf() < _profile[2]:
		msec += _random.randf_range(_profile[3], _profile[4])
	_last_arrival = maxi(_last_arrival, now + int(msec * 1000.0) + extra_usec)
	return _last_arrival


## Puts [param packet] on the link at [param now].
func send(now: int, packet: Variant) -> void:
	_arrivals.append(arrival(now))
	_packets.append(packet)


## Returns the packets that have arrived by [param now], oldest first, and forgets them.
func receive(now: int) -> Array:
	var arrived := []
	while not _arrivals.is_empty() and _arrivals[0] <= now:
		_arrivals.pop_front()
		arrived.append(_packets.pop_front())
	return arrived
