// Kernel is what the sockets themselves cost: one thread that reads each of them once
// a tick, and writes it one ready message. It looks at nothing that it reads.
//
//	kernel 127.0.0.1:0
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/dev/bench/internal/bare"
)

type kernel struct {
	mu      sync.Mutex
	sockets []bare.Socket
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
	k := &kernel{}
	go k.tick()
	log.Fatal(http.Serve(listener, k))
}

func (k *kernel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	socket, err := bare.Take(conn.NetConn())
	if err != nil {
		log.Fatal(err)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.sockets = append(k.sockets, socket)
}

func (k *kernel) tick() {
	buffer, frame := make([]byte, 4<<10), append([]byte{0x82, 64}, make([]byte, 64)...)
	for range time.Tick(50 * time.Millisecond) {
		k.mu.Lock()
		k.sockets = slices.DeleteFunc(k.sockets, func(socket bare.Socket) bool {
			_, err := socket.Read(buffer)
			if err == nil {
				_, err = socket.Write(frame)
			}
			if err != nil {
				socket.Close()
			}
			return err != nil
		})
		k.mu.Unlock()
	}
}
