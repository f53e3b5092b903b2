package socket

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tickhall/tickhall/internal/testkit"
)

// echo writes back what it gets, in small pieces, so that many of them wait for a bulk.
type echo struct{ Transport }

func (e echo) Receive(data []byte, _ time.Time) {
	for len(data) > 0 {
		size := min(len(data), maxQueued)
		e.Write(data[:size])
		data = data[size:]
	}
}

func (echo) CaughtUp() {}
func (echo) Drained()  {}

func TestACrowdInABatchGetsItsOwnBytesWhileSomeHangUp(t *testing.T) {
	const crowd = 3 * bulkSize
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer listener.Close()
	var (
		poller           Poller
		serving, playing sync.WaitGroup
	)
	for seed := range crowd {
		near, err := net.Dial("tcp", listener.Addr().String())
		testkit.Must(t, err)
		far, err := listener.Accept()
		testkit.Must(t, err)
		// A small buffer makes writes stop halfway.
		testkit.Must(t, far.(*net.TCPConn).SetWriteBuffer(1))
		transport := NewTransport(far, &poller)
		transport.Batch(1)
		serving.Go(func() { transport.Serve(echo{transport}) })
		playing.Go(func() {
			defer near.Close()
			source := rand.NewChaCha8([32]byte{byte(seed)})
			for round := range 8 {
				sent := make([]byte, 1+rand.New(source).IntN(firstRead<<(round%6)))
				_, _ = source.Read(sent)
				if _, err := near.Write(sent); err != nil || seed%7 == 0 && round == seed%8 {
					return
				}
				got := make([]byte, len(sent))
				_ = near.SetReadDeadline(time.Now().Add(testkit.Patience))
				if _, err := io.ReadFull(near, got); err != nil || !bytes.Equal(got, sent) {
					t.Errorf("client %d did not get its %d bytes back in round %d: %v", seed, len(sent), round, err)
					return
				}
				if round == 2 && poller.Len() == 0 {
					t.Error("the sockets are not in a batch")
				}
			}
		})
	}
	playing.Wait()
	serving.Wait()
	testkit.Eventually(t, "the batch to let go of every socket", func() bool { return poller.Len() == 0 })
}

func TestABulkDoesEachJobOnceAlsoIfTheKernelRefusesIt(t *testing.T) {
	// A seccomp profile that forbids io_setup leaves no context, and one that forbids io_submit is as good as a false one.
	for name, context := range map[string]uintptr{"allowed": takeBulk().context, "no context": 0, "refused": 1} {
		t.Run(name, func(t *testing.T) {
			b := &bulk{context: context}
			var peers []int
			for i := range 4 {
				pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK, 0)
				testkit.Must(t, err)
				t.Cleanup(func() { _, _ = unix.Close(pair[0]), unix.Close(pair[1]) })
				b.jobs, peers = append(b.jobs, job{fd: pair[0], data: []byte{byte(i)}}), append(peers, pair[1])
			}
			testkit.Must(t, unix.Shutdown(peers[0], unix.SHUT_RD))
			b.run(bulkWrite, send)
			if !errors.Is(b.jobs[0].err, unix.EPIPE) {
				t.Errorf("a write to a closed socket ended with %v", b.jobs[0].err)
			}
			for i := 1; i < len(peers); i++ {
				got := make([]byte, 2)
				if count, err := receive(peers[i], got); count != 1 || got[0] != byte(i) || b.jobs[i].count != 1 || b.jobs[i].err != nil {
					t.Errorf("socket %d got %v and %v from the job %+v", i, got[:count], err, b.jobs[i])
				}
			}
		})
	}
}
