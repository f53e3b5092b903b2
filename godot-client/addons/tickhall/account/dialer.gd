extends RefCounted
## Opens one WebSocket to a Tickhall server, or names why it could not.

const _Diagnosis := preload("diagnosis.gd")
const _Frames := preload("../frames.gd")
const _Url := preload("url.gd")

const PROTOCOL: int = 1

## Trusted in place of the system's authorities, unless null.
var certificate: X509Certificate
var inbound_buffer_size: int = 1 << 16
var outbound_buffer_size: int = 1 << 16
## In seconds.
var timeout: float = 10.0

var _cancelled: bool = false
var _waited: float = 0.0


## Resolves a URL from the server, which may be a path on the gateway.
static func absolute(gateway_url: String, url_or_path: String) -> String:
	if url_or_path.begins_with("/"):
		return gateway_url.strip_edges().trim_suffix("/") + url_or_path
	return url_or_path


## Turns ws:// into http:// and wss:// into https://.
static func as_http(url: String) -> String:
	return "http" + url.strip_edges().trim_prefix("ws")


## The result's value is an open WebSocketPeer that has not been polled since it opened.
func dial(address: String) -> TickhallResult:
	var url: _Url = _Url.new(address)
	if not url.is_valid:
		return url.failure()
	var blocked: TickhallResult = _Diagnosis.of_page(url)
	if not blocked.ok:
		return blocked
	_waited = 0.0
	var result: TickhallResult = await _try(url)
	# The probe comes after the socket, so it may have met a server that had only just come up.
	if result.code == "not_tickhall":
		result = await _try(url)
	return result


## Ends [method dial] with the code "cancelled".
func cancel() -> void:
	_cancelled = true


func _try(url: _Url) -> TickhallResult:
	var socket: WebSocketPeer = WebSocketPeer.new()
	socket.inbound_buffer_size = inbound_buffer_size
	socket.outbound_buffer_size = outbound_buffer_size
	var slash: String = "/" if url.path.is_empty() else ""
	var versioned: String = "%s%s?protocol=%d" % [url.text, slash, PROTOCOL]
	if socket.connect_to_url(versioned, TLSOptions.client(certificate)) == OK:
		socket.poll()
		while socket.get_ready_state() == WebSocketPeer.STATE_CONNECTING and await _may_go_on():
			socket.poll()
	if socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		return TickhallResult.success(socket)
	socket.close(-1)
	return await _diagnose(url)


func _may_go_on() -> bool:
	if _cancelled or _waited > timeout:
		return false
	_waited += await _Frames.next()
	return not _cancelled


func _diagnose(url: _Url) -> TickhallResult:
	var probe: HTTPClient = HTTPClient.new()
	if not _cancelled and probe.connect_to_host(url.host, url.port, TLSOptions.client(certificate) if url.is_secure else null) == OK:
		await _settle(probe)
	var connected: bool = probe.get_status() == HTTPClient.STATUS_CONNECTED
	if connected and probe.request(HTTPClient.METHOD_GET, url.path.trim_suffix("/") + "/", []) == OK:
		await _settle(probe)
	if _cancelled:
		return TickhallResult.failure("cancelled", "The connection to %s was cancelled." % url.text)
	if _waited > timeout:
		return TickhallResult.failure("timeout", (
			"%s did not answer within %s s. Check the network and the server's firewall."
			% [url.text, timeout]
		))
	return _Diagnosis.of(url, probe, connected)


func _settle(probe: HTTPClient) -> void:
	var busy: Array[HTTPClient.Status] = [
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING
	]
	while probe.get_status() in busy and await _may_go_on():
		if probe.poll() != OK:
			return
