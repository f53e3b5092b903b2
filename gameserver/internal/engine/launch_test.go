package engine

import (
	"fmt"
	"io"
	"net"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAConnectionWithoutTheTokenGetsNothing(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	dial := func(role, token string) net.Conn {
		conn, err := net.Dial("tcp", listener.Addr().String())
		testkit.Must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		testkit.Must(t, newMessage(role, 0, token).writeTo(conn))
		return conn
	}
	wrong, silent := dial(bridgeRole, "a guess"), dial("small talk", "")
	own := dial(bridgeRole, "token")
	dial(controlRole, "token")
	dial(debuggerRole, "token")

	accepted := acceptRoles(t.Context(), listener, "token")
	if got := accepted[bridgeRole].RemoteAddr().String(); got != own.LocalAddr().String() {
		t.Errorf("the bridge leads to %s, want %s", got, own.LocalAddr())
	}
	for _, stranger := range []net.Conn{wrong, silent} {
		if heard, _ := io.ReadAll(stranger); len(heard) > 0 {
			t.Errorf("a stranger was sent %q", heard)
		}
	}
}

func TestGodotEndsItselfWhenItsParentsPipeCloses(t *testing.T) {
	f := newFixture(t)
	process := f.start("town")
	fmt.Fprintln(process.Conn, "spin")
	f.awaitLog("spinning")
	testkit.Must(t, process.stdin.(io.Closer).Close())
	select {
	case <-process.Done():
	case <-time.After(time.Minute):
		t.Error("Godot spins on")
	}
}

func TestARoomWaitsAtTheEditorsBreakpointUntilTheEditorLeaves(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer listener.Close()
	editors := make(chan net.Conn, 1)
	go func() {
		editor, _ := listener.Accept()
		_ = newMessage("breakpoint", mainThread, "res://town.gd", 5, true).writeTo(editor) // If it fails, no stop comes.
		editors <- editor
	}()
	f := newFixture(t, func(config *Config) { config.Debugger = listener.Addr().String() })
	process, editor := f.start("town"), <-editors
	answers := make(chan string, 1)
	go func() {
		answer, _ := call(process, "greet")
		answers <- answer
	}()

	testkit.Must(t, editor.SetDeadline(time.Now().Add(time.Minute)))
	for name := ""; name != "debug_enter"; {
		received, err := readMessage(editor)
		testkit.Must(t, err)
		name = received.name()
	}
	if !process.Paused() || len(answers) > 0 {
		t.Error("the room does not wait")
	}
	testkit.Must(t, editor.Close())
	if answer := <-answers; answer != "hello" {
		t.Errorf("it answered %q", answer)
	}
	checkCall(t, process, "greet", "hello")
	testkit.Eventually(t, "the end of the pause", func() bool { return !process.Paused() })
}
