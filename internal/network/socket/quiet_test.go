package socket

import (
	"bytes"
	"errors"
	"io"
	"net"
	"testing"
)

func TestAQuietConnectionCarriesMoreThanTheKernelHoldsAndEnds(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	near, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	far, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	near, far = Quiet(near), Quiet(far)
	sent := bytes.Repeat([]byte("seven.."), 2<<20)
	written := make(chan error, 1)
	go func() {
		_, err := near.Write(sent)
		written <- errors.Join(err, near.Close())
	}()
	received, err := io.ReadAll(far)
	if err = errors.Join(err, <-written, far.Close()); err != nil || !bytes.Equal(received, sent) {
		t.Fatalf("%d of %d bytes came, with the error %v", len(received), len(sent), err)
	}
	if _, err := far.Read(received); !errors.Is(err, net.ErrClosed) {
		t.Errorf("reading a closed connection gave %v", err)
	}
}
