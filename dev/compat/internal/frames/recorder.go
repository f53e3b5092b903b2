package frames

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/gorilla/websocket"
)

// cutOrder in a client's frame makes a Recorder drop that frame and the link, once.
const cutOrder = "cut the link"

// Recorder is a proxy that notes all that passes through it.
type Recorder struct {
	// Server is the host and port to pass it on to.
	Server string

	mu      sync.Mutex
	events  []Event
	sockets int
	hasCut  bool
	// turn is held from a request to the gateway until its reply, and from a join until its welcome.
	// With several players, the recording then has the order in which the server did things.
	turn sync.Mutex
}

// Events returns the recording so far.
func (r *Recorder) Events() []Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.events)
}

func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	path := request.URL.RequestURI()
	if !websocket.IsWebSocketUpgrade(request) {
		body, err := fetch(r.Server, path)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		r.note(Event{Verb: Get, Path: path, Data: body})
		_, _ = w.Write(body) // The client reports a failure.
		return
	}
	server, err := dial(r.Server, path)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer server.Close()
	client, err := new(websocket.Upgrader).Upgrade(w, request, nil)
	if err != nil {
		return
	}
	socket := r.note(Event{Verb: Open, Path: path}).Socket
	replies := make(chan struct{})
	go func() {
		defer close(replies)
		r.pass(Event{Socket: socket, Verb: FromServer}, server, client, replies)
	}()
	r.pass(Event{Socket: socket, Verb: FromClient}, client, server, replies)
}

func (r *Recorder) pass(event Event, from, to *websocket.Conn, replies chan struct{}) {
	defer to.Close()
	for isFirst := true; ; isFirst = false {
		kind, data, err := from.ReadMessage()
		if event.Data = data; err != nil || !r.passOne(event, kind, to, replies, isFirst) {
			return
		}
	}
}

func (r *Recorder) passOne(event Event, kind int, to *websocket.Conn, replies chan struct{}, isFirst bool) bool {
	isCall := isFirst || event.call().ID != nil
	if isCall && event.Verb == FromClient {
		r.turn.Lock()
		defer r.turn.Unlock()
		defer func() { <-replies }()
	} else if isCall {
		defer func() { replies <- struct{}{} }()
	}
	return r.note(event).Verb != Cut && to.WriteMessage(kind, event.Data) == nil
}

// note returns the event as it was recorded.
func (r *Recorder) note(event Event) Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case event.Verb == Open:
		r.sockets++
		event.Socket = r.sockets
	case !r.hasCut && bytes.Contains(event.Data, []byte(cutOrder)):
		r.hasCut, event = true, Event{Socket: event.Socket, Verb: Cut}
	}
	r.events = append(r.events, event)
	return event
}

func dial(server, path string) (*websocket.Conn, error) {
	conn, _, err := new(websocket.Dialer).Dial("ws://"+server+path, nil) //nolint:bodyclose // The socket owns the response.
	return conn, err
}

func fetch(server, path string) ([]byte, error) {
	response, err := http.Get("http://" + server + path)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}
