// Floor is the least that a Go game server can do: gorilla with a goroutine for
// each socket, which discards what it reads, and one ready message to each
// client each tick.
//
//	floor 127.0.0.1:0
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

type floor struct {
	upgrader websocket.Upgrader
	mu       sync.Mutex
	clients  []*websocket.Conn
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("give the address to listen on, as in 127.0.0.1:0")
	}
	listener, err := net.Listen("tcp", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening url=ws://%s\n", listener.Addr())
	f := &floor{upgrader: websocket.Upgrader{ReadBufferSize: 512, WriteBufferSize: 512}}
	go f.tick()
	log.Fatal(http.Serve(listener, f))
}

func (f *floor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := f.upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	f.mu.Lock()
	f.clients = append(f.clients, conn)
	f.mu.Unlock()
	// Returning frees the HTTP server's buffers.
	go func() {
		defer conn.Close()
		for {
			if _, _, err := conn.NextReader(); err != nil {
				return
			}
		}
	}()
}

func (f *floor) tick() {
	message := make([]byte, 64)
	for range time.Tick(50 * time.Millisecond) {
		f.mu.Lock()
		open := f.clients[:0]
		for _, conn := range f.clients {
			if conn.WriteMessage(websocket.BinaryMessage, message) == nil {
				open = append(open, conn)
			}
		}
		f.clients = open
		f.mu.Unlock()
	}
}
