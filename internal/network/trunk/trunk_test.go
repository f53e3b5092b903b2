package trunk

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/testkit"
)

// collector is a Receiver that keeps what it gets.
type collector struct{ bytes.Buffer }

func (c *collector) Receive(data []byte, _ time.Time) { c.Write(data) }
func (*collector) CaughtUp()                          {}
func (*collector) Drained()                           {}

func serveQuietly(stream *Stream, _ string) { stream.Serve(&collector{}) }

// facing returns one end of a trunk, the connection on which the test plays the other, and why the trunk ends.
func facing(t *testing.T, accept func(*Stream, string)) (_ *Trunk, other net.Conn, ended <-chan error) {
	t.Helper()
	near, far := net.Pipe()
	made, cause := newTrunk(socket.NewTransport(near, nil), accept), make(chan error, 1)
	go func() { cause <- made.Serve() }()
	t.Cleanup(func() { _ = far.Close() })
	return made, far, cause
}

func number(value uint32) []byte { return binary.LittleEndian.AppendUint32(nil, value) }

// A gateway and a game server of different releases meet in every rolling upgrade, so these bytes may not change.
func TestTheBytesOfAStreamAreThoseOfTheManual(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got collector
		_, gateway, _ := facing(t, func(stream *Stream, query string) {
			stream.Write([]byte(query))
			stream.Serve(&got)
		})
		for _, step := range []struct{ sent, answer string }{
			{"\x01\x07\x00\x00\x00\x02\x00hi", "\x03\x07\x00\x00\x00\x04\x00\x00\x00\x02\x00"},
			{"\x03\x07\x00\x00\x00\x04\x00\x00\x00\x02\x00", "\x02\x07\x00\x00\x00\x02\x00hi"},
			{"\x63\x07\x00\x00\x00\x01\x00?" + "\x02\x07\x00\x00\x00\x02\x00up", "\x06\x00\x00\x00\x00\x00\x00"},
			{"\x05\x07\x00\x00\x00\x00\x00", "\x05\x07\x00\x00\x00\x00\x00"},
		} {
			for i := range len(step.sent) {
				_, err := gateway.Write([]byte{step.sent[i]})
				testkit.Must(t, err)
			}
			answer := make([]byte, len(step.answer))
			if _, err := io.ReadFull(gateway, answer); err != nil || string(answer) != step.answer {
				t.Fatalf("%q got %q and %v, want %q", step.sent, answer, err, step.answer)
			}
		}
		if got.String() != "up" {
			t.Errorf("the stream read %q", got.String())
		}
	})
}

func TestAPeerThatBreaksARuleLosesItsTrunk(t *testing.T) {
	var tooMany []byte
	for id := range uint32(MaxStreams) {
		tooMany = appendRecord(tooMany, kindOpen, id+2, nil)
	}
	for _, test := range []struct {
		name, cause string
		records     []byte
	}{
		{"an id in use", "may not open stream 1", appendRecord(nil, kindOpen, 1, nil)},
		{"too many streams", "may not open stream 4097", tooMany},
		{"a short number", "has 1 bytes", appendRecord(nil, kindCredit, 1, []byte{1})},
		{"too much credit", "more credit", appendRecord(nil, kindCredit, 1, number(Window+1))},
		{"too much data", "more than its credit", bytes.Repeat(appendRecord(nil, kindData, 1, make([]byte, maxPayload)), 2*Window/maxPayload)},
		{"silence", "nothing came for 8s", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				_, gateway, ended := facing(t, func(stream *Stream, _ string) {
					stream.Serve(pauser{&collector{}, stream})
				})
				go func() { _, _ = io.Copy(io.Discard, gateway) }()
				_, _ = gateway.Write(appendRecord(nil, kindOpen, 1, nil))
				synctest.Wait()
				_, _ = gateway.Write(test.records) // The trunk may end before the last is read.
				if err := <-ended; err == nil || !strings.Contains(err.Error(), test.cause) {
					t.Errorf("the trunk ended with %v, want %q", err, test.cause)
				}
			})
		})
	}
}

// pauser stops giving credit at its first bytes.
type pauser struct {
	*collector
	stream *Stream
}

func (p pauser) Receive([]byte, time.Time) { p.stream.Pause() }

func TestATrunkLastsAsLongAsItHasAStream(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gateway, far, ended := facing(t, nil)
		go func() { _ = newTrunk(socket.NewTransport(far, nil), serveQuietly).Serve() }()
		stream, err := gateway.Open(t.Context(), "")
		testkit.Must(t, err)
		select {
		case err := <-ended:
			t.Fatalf("a trunk with a quiet stream ended with %v", err)
		case <-time.After(time.Minute):
		}
		stream.Finish()
		testkit.Must(t, <-ended)
		if _, err := gateway.Open(t.Context(), ""); !errors.Is(err, ErrUnusable) {
			t.Errorf("a trunk that has ended answered %v", err)
		}
	})
}

func TestFinishedStreamsDeliverEveryByteHoweverTheirReadersPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		content := func(seed string) []byte {
			data := make([]byte, int(seed[0])*Window/4+1)
			_, _ = rand.NewChaCha8([32]byte{seed[0]}).Read(data)
			return data
		}
		gateway, far, _ := facing(t, nil)
		go func() {
			_ = newTrunk(socket.NewTransport(far, nil), func(stream *Stream, query string) {
				go serveQuietly(stream, query)
				random := rand.New(rand.NewPCG(1, uint64(query[0])))
				for rest := content(query); len(rest) > 0; <-time.After(time.Millisecond) {
					size := min(len(rest), 1+random.IntN(Window/2))
					stream.Write(rest[:size])
					stream.FlushSoon()
					rest = rest[size:]
				}
				stream.Finish()
			}).Serve()
		}()
		var readers sync.WaitGroup
		for seed := range rune(16) {
			stream, err := gateway.Open(t.Context(), string(seed))
			testkit.Must(t, err)
			readers.Go(func() {
				var got collector
				if stream.Serve(&got); !bytes.Equal(got.Bytes(), content(string(seed))) {
					t.Errorf("stream %d got %d bytes, which are not those that were sent", seed, got.Len())
				}
			})
			readers.Go(func() {
				random := rand.New(rand.NewPCG(2, uint64(seed)))
				for range 10 {
					stream.Pause()
					<-time.After(time.Duration(random.IntN(5000)) * time.Microsecond)
					stream.Resume()
					<-time.After(time.Microsecond)
				}
			})
		}
		readers.Wait()
	})
}
