package gateway

import (
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// goodbyeWait is how long a client has to close after the goodbye, and again after the close frame.
	goodbyeWait = 2 * time.Second
	// writeTimeout ends a client that has stopped reading.
	writeTimeout = 30 * time.Second
)

func shuttingDown() *fault.Error {
	return fault.ShuttingDown.New("the gateway is stopping; connect again")
}

func writeMessage(conn *websocket.Conn, kind int, data []byte) error {
	_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout))
	return conn.WriteMessage(kind, data)
}

// turnAway upgrades a request only to tell the client why it cannot stay.
func (g *Server) turnAway(w http.ResponseWriter, r *http.Request, cause error, kind int, encode func(*fault.Error) []byte) {
	reason := g.refused(cause)
	conn, err := g.upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		for {
			if _, _, err := conn.NextReader(); err != nil {
				return
			}
		}
	}()
	sayGoodbye(conn, kind, encode(reason), reason.Code, closed)
}

// sayGoodbye lets the client close first, because Godot loses the messages that
// it reads together with a close frame.
func sayGoodbye(conn *websocket.Conn, kind int, goodbye []byte, code string, closed <-chan struct{}) {
	waitForClose := func() bool {
		select {
		case <-closed:
			return true
		case <-time.After(goodbyeWait):
			return false
		}
	}
	if writeMessage(conn, kind, goodbye) != nil || waitForClose() {
		return
	}
	closing := websocket.FormatCloseMessage(wire.CloseStatus, code)
	if conn.WriteControl(websocket.CloseMessage, closing, time.Now().Add(goodbyeWait)) == nil {
		waitForClose()
	}
}
