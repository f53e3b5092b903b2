// Package frames records what a client and a server say to each other, and says
// the client's part again to another server.
//
// A recording has a line for each event, which starts with the number of its socket:
//
//	1 open PATH      the client opened a WebSocket
//	1 > DATA         the client sent a frame: JSON as it is, or else hex
//	1 < DATA         the server sent one
//	1 cut            the link was cut
//	0 get PATH DATA  the client fetched a level's geometry
package frames

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// The verbs of a recording.
const (
	Open       = "open"
	FromClient = ">"
	FromServer = "<"
	Cut        = "cut"
	Get        = "get"
)

// Event is one line of a recording.
type Event struct {
	Socket     int
	Verb, Path string
	Data       []byte
}

// IsText tells the gateway's JSON from a play frame, which never starts with that byte.
func (e Event) IsText() bool { return e.Verb != Get && bytes.HasPrefix(e.Data, []byte("{")) }

// call is what a request to the gateway and its reply start with. A push has no ID.
type call struct {
	ID        *int64 `json:"id"`
	Operation string `json:"op"`
}

func (e Event) call() (head call) {
	if e.IsText() {
		_ = json.Unmarshal(e.Data, &head) // Anything else is no call.
	}
	return head
}

// Operation returns what a request to the gateway asks for, and "" for any other event.
func (e Event) Operation() string { return e.call().Operation }

func (e Event) String() string {
	data := hex.EncodeToString(e.Data)
	if e.IsText() {
		data = string(bytes.TrimSpace(e.Data))
	}
	return strings.TrimSpace(strings.TrimSpace(fmt.Sprint(e.Socket, " ", e.Verb, " ", e.Path)) + " " + data)
}

// Read reads a recording's file.
func Read(path string) (events []Event, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(content)) {
		event, err := parse(strings.TrimSpace(line))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(events)+1, err)
		}
		events = append(events, event)
	}
	return events, nil
}

func parse(line string) (event Event, err error) {
	number, rest, _ := strings.Cut(line, " ")
	if event.Socket, err = strconv.Atoi(number); err != nil {
		return event, err
	}
	event.Verb, rest, _ = strings.Cut(rest, " ")
	if event.Verb == Open || event.Verb == Get {
		event.Path, rest, _ = strings.Cut(rest, " ")
	}
	if event.Data = []byte(rest); !event.IsText() {
		event.Data, err = hex.DecodeString(rest)
	}
	return event, err
}
