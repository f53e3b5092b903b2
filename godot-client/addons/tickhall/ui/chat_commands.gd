extends RefCounted
## Carries out what a player types into a chat box.

const _HELP_IN_ROOM := "Type /n text for those nearby, /w name text to whisper, /r text to reply, or /report name reason."
const _HELP_ACROSS := " /p text is for your party, /g text for your guild, and /c channel text after /join channel. There are also /leave channel and /block name."
## How a room says that a whisper's recipient is not to be reached through it.
const _NOT_IN_ROOM: Array[String] = ["player_not_found", "unknown_message"]
const _MAX_SENDERS := 200

var _client: TickhallClient
var _whisperer: String
# The newest line of each sender, by their name in lower case.
var _last_lines: Dictionary[String, Dictionary] = {}
# A word, or words in quotes, and the rest.
var _first_word: RegEx = RegEx.create_from_string('(?s)^ *(?|"([^"]+)"|(\\S+)) *(.*)')


func _init(client: TickhallClient) -> void:
	_client = client


## Keeps another player's line for /r and /report.
func note(line: Dictionary) -> void:
	var sender := str(line.get("from", ""))
	if line.get("channel") == "whisper":
		_whisperer = sender
	var _was_known: bool = _last_lines.erase(sender.to_lower())
	_last_lines[sender.to_lower()] = line
	if _last_lines.size() > _MAX_SENDERS:
		var _oldest: bool = _last_lines.erase(_last_lines.keys()[0])


## After a success, a value that is text is for the player to read.
func run(typed: String, across_rooms: bool) -> TickhallResult:
	if not typed.begins_with("/"):
		return await _client.request("chat", {"channel": "room", "text": typed})
	var command: String = typed.get_slice(" ", 0)
	var text: String = typed.substr(command.length() + 1)
	var split: RegExMatch = _first_word.search(text)
	var word: String = "" if split == null else split.get_string(1)
	var rest: String = "" if split == null else split.get_string(2)
	match [command, across_rooms, not word.is_empty()]:
		["/n", _, true]:
			return await _client.request("chat", {"channel": "nearby", "text": text})
		["/w", _, true] when not rest.is_empty():
			return await _whisper(word, rest, across_rooms)
		["/r", _, true] when not _whisperer.is_empty():
			return await _whisper(_whisperer, text, across_rooms)
		["/report", _, true]:
			return _saying("Staff will read what %s wrote last." % word, await _report(word, rest))
		["/p", true, true]:
			return await _client.channel("party").send(text)
		["/g", true, true]:
			return await _client.channel("guild").send(text)
		["/c", true, true]:
			return await _client.channel(word).send(rest)
		["/join", true, true] when rest.is_empty():
			return _saying("Type /c %s text to write there." % word, await _client.channel(word).join())
		["/leave", true, true] when rest.is_empty():
			return _saying("You have left %s." % word, await _client.channel(word).leave())
		["/block", true, true] when rest.is_empty():
			return _saying("You will hear no more from %s." % word, await _client.friends.block(word))
	# A mistyped whisper must not reach the whole room.
	return TickhallResult.failure("bad_request", _HELP_IN_ROOM + (_HELP_ACROSS if across_rooms else ""))


# The room comes first, so that its filter sees what it can.
func _whisper(to: String, text: String, across_rooms: bool) -> TickhallResult:
	if not across_rooms or _client.state == TickhallClient.State.PLAYING:
		var result: TickhallResult = await _client.request("chat", {"channel": "whisper", "to": to, "text": text})
		if not across_rooms or result.code not in _NOT_IN_ROOM:
			return result
	return await _client.channel("whisper").send(text, to)


func _report(sender: String, reason: String) -> TickhallResult:
	var line: Dictionary = _last_lines.get(sender.to_lower(), {})
	if line.is_empty():
		return TickhallResult.failure("line_not_found", "The chat shows no line from %s." % sender)
	if line.has("id"):
		return await _client.channel(str(line["channel"])).report(line, reason)
	return await _client.request("tickhall.report", {"from": line["from"], "text": line["text"], "reason": reason})


static func _saying(text: String, result: TickhallResult) -> TickhallResult:
	return TickhallResult.success(text) if result.ok else result
