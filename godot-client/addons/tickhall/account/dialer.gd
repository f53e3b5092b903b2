extends RefCounted
## Opens one WebSocket to a Tickhall server, or names why it could not.

const PROTOCOL: int = 1
## A frame that took longer counts as this long, so a frozen game does not time out.
const _LONGEST_FRAME: float = 0.25
const _URL_PATTERN: String = (
	"^(wss?)://(\\[[0-9a-fA-F:.]+\\]|[\\w.-]+)(?::(\\d{1,5}))?(/[^\\s?#]*)?$"
)

## Trusted in place of the system's authorities, unless null.
var certificate: X509Certificate
var inbound_buffer_size: int = 1 << 16
var outbound_buffer_size: int = 1 << 16
## In seconds.
var timeout: float = 10.0
## Whether this is an exported game, which holds its project file in binary only.
var exported: bool = not FileAccess.file_exists("res://project.godot")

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


static func tls_options(trusted: X509Certificate) -> TLSOptions:
	return TLSOptions.client(trusted)


## Waits for the next frame, and returns the seconds that count toward a timeout.
static func next_frame() -> float:
	var before: int = Time.get_ticks_usec()
	await (Engine.get_main_loop() as SceneTree).process_frame
	return minf((Time.get_ticks_usec() - before) / 1e6, _LONGEST_FRAME)


## The result's value is an open WebSocketPeer that has not been polled since it opened.
func dial(url: String) -> TickhallResult:
	url = url.strip_edges()
	var parts: RegExMatch = RegEx.create_from_string(_URL_PATTERN).search(url)
	if parts == null or parts.get_string(3).to_int() > 65535:
		return _bad_url(url)
	var socket: WebSocketPeer = WebSocketPeer.new()
	socket.inbound_buffer_size = inbound_buffer_size
	socket.outbound_buffer_size = outbound_buffer_size
	var slash: String = "/" if parts.get_string(4).is_empty() else ""
	var versioned: String = "%s%s?protocol=%d" % [url, slash, PROTOCOL]
	_waited = 0.0
	if socket.connect_to_url(versioned, tls_options(certificate)) == OK:
		socket.poll()
		while socket.get_ready_state() == WebSocketPeer.STATE_CONNECTING and await _may_go_on():
			socket.poll()
	if socket.get_ready_state() == WebSocketPeer.STATE_OPEN:
		return TickhallResult.success(socket)
	socket.close(-1)
	return await _diagnose(parts)


## Ends [method dial] with the code "cancelled".
func cancel() -> void:
	_cancelled = true


func _may_go_on() -> bool:
	if _cancelled or _waited > timeout:
		return false
	_waited += await next_frame()
	return not _cancelled


func _bad_url(url: String) -> TickhallResult:
	var suggestion: String = "ws://127.0.0.1:1910"
	if url.begins_with("http://") or url.begins_with("https://"):
		suggestion = "ws" + url.trim_prefix("http")
	elif not url.is_empty() and not url.contains("://"):
		suggestion = "ws://" + url
	return TickhallResult.failure("bad_url", (
		'"%s" is not a server URL. Set the project setting tickhall/url to ' % url
		+ 'ws:// or wss://, a host and a port, as in "%s".' % suggestion
	))


# WebSocketPeer fails in one way for every cause. HTTPClient tells them apart.
func _diagnose(parts: RegExMatch) -> TickhallResult:
	var url: String = parts.get_string()
	var host: String = parts.get_string(2).trim_prefix("[").trim_suffix("]")
	var secure: bool = parts.get_string(1) == "wss"
	var port: int = parts.get_string(3).to_int()
	if port == 0:
		port = 443 if secure else 80
	var probe: HTTPClient = HTTPClient.new()
	var options: TLSOptions = tls_options(certificate) if secure else null
	if probe.connect_to_host(host, port, options) == OK:
		await _settle(probe)
	var connected: bool = probe.get_status() == HTTPClient.STATUS_CONNECTED
	if connected:
		if probe.request(HTTPClient.METHOD_GET, parts.get_string(4).trim_suffix("/") + "/", []) == OK:
			await _settle(probe)
	if _cancelled:
		return TickhallResult.failure("cancelled", "The connection to %s was cancelled." % url)
	if _waited > timeout:
		return TickhallResult.failure("timeout", (
			"%s did not answer within %s s. Check the network and the server's firewall."
			% [url, timeout]
		))
	if probe.get_status() == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR:
		return TickhallResult.failure("tls_failed", (
			"TLS failed with %s. Its certificate is expired, for another name or not trusted " % url
			+ "(set trusted_certificate for one of your own), or it has no TLS (use ws://)."
		))
	if probe.get_response_code() != 0:
		return _refused(url, probe)
	if connected:
		return TickhallResult.failure("unreachable", (
			"%s took the connection and hung up. If it has TLS, begin the URL " % url
			+ "with wss://. Otherwise check the port, or try again shortly."
		))
	return _unreachable(url, host, probe.get_status())


func _settle(probe: HTTPClient) -> void:
	var busy: Array[HTTPClient.Status] = [
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING
	]
	while probe.get_status() in busy and await _may_go_on():
		if probe.poll() != OK:
			return


func _refused(url: String, probe: HTTPClient) -> TickhallResult:
	var status: int = probe.get_response_code()
	if status == HTTPClient.RESPONSE_BAD_REQUEST and url.begins_with("ws://"):
		# This is how Go, Caddy and nginx answer plain HTTP on a port that has TLS.
		return TickhallResult.failure("tls_failed", (
			"%s seems to expect TLS. Begin the URL with wss://." % url
		))
	if status >= HTTPClient.RESPONSE_INTERNAL_SERVER_ERROR:
		return TickhallResult.failure("unreachable", (
			"%s answered with HTTP %d: the server behind it is down. Try again shortly."
			% [url, status]
		))
	return TickhallResult.failure("not_tickhall", (
		"%s answered with HTTP %d and opened no WebSocket. " % [url, status]
		+ "Check the port and the path, and that a proxy passes the Upgrade header on."
	))


func _unreachable(url: String, host: String, status: HTTPClient.Status) -> TickhallResult:
	var fix: String = "Check that the server runs, and its address and port."
	if status == HTTPClient.STATUS_CANT_RESOLVE:
		fix = 'The name "%s" was not found. Check its spelling and the network.' % host
	elif host == "localhost" or host == "::1" or host.begins_with("127."):
		fix = 'Start one with "tickhall serve".'
		if exported:
			fix = (
				"This export still points at the player's own machine. Set the project "
				+ "setting tickhall/url to your server's public address, and export again."
			)
	elif OS.has_feature("web"):
		fix += " A page on https needs wss:// and a certificate that the browser trusts."
	return TickhallResult.failure("unreachable", "No server answers at %s. %s" % [url, fix])
