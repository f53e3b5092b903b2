package trunk

import (
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
)

// Counter adds up bytes.
type Counter interface{ Add(float64) }

// Join passes bytes between a player's connection and their stream, and returns when both have ended.
// Each side waits while the other is behind, so a player holds little more than a Window of memory.
func Join(player socket.Transport, stream *Stream, toServer, toPlayer Counter) {
	stream.OnBatch(player.Batch)
	streamEnded := make(chan struct{})
	go func() {
		defer close(streamEnded)
		stream.Serve(&passage{stream, player, toPlayer})
		player.Finish()
	}()
	player.Serve(&passage{player, stream, toServer})
	stream.Finish()
	<-streamEnded
}

// passage is one direction, and the Receiver of from.
type passage struct {
	from, to socket.Transport
	bytes    Counter
}

func (p *passage) Receive(data []byte, _ time.Time) {
	if p.bytes.Add(float64(len(data))); p.to.Write(data) == 0 {
		return
	}
	// The backlog may have drained before the pause.
	if p.from.Pause(); p.to.Backlog() == 0 {
		p.from.Resume()
	}
}

func (p *passage) CaughtUp() { p.to.Flush() }

func (p *passage) Drained() { p.to.Resume() }
