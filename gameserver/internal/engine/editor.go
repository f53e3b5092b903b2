package engine

import (
	"bufio"
	"context"
	"net"
	"slices"
	"strings"
	"time"
)

const (
	// The editor has four debugger sessions, and the game's own windows need some.
	roomsInEditor = 2
	// editorWait is how long the editor has to say its first word, and editorQuiet the silence after its last breakpoint.
	editorWait  = time.Second
	editorQuiet = 50 * time.Millisecond
	// editorRest is the time until an editor that turned a room away is tried again.
	editorRest = 10 * time.Second
)

// withheld begins the names of what the editor sends and a room must not get. A saved script restarts
// the room, and is not patched into it. And a room goes on after an error, as it does with no editor.
var withheld = []string{"reload_", "scene:live_", "scene:reload_", "set_ignore_error_breaks"}

type breakpoint struct {
	file string
	line int64
}

// attachEditor keeps the newest rooms in the editor's debugger, which listens while a game runs from there.
func (p *Pool) attachEditor(ctx context.Context) {
	if p.config.Debugger == "" {
		return
	}
	p.attaching.Lock()
	defer p.attaching.Unlock()
	for age, room := range p.runningRooms() {
		switch debugger := room.process.debugger; {
		case age >= roomsInEditor && !debugger.paused():
			debugger.detach()
		case age < roomsInEditor && !debugger.isAttached() && time.Since(p.turnedAway) > editorRest:
			editor, err := (&net.Dialer{Timeout: editorWait}).DialContext(ctx, "tcp", p.config.Debugger)
			if err == nil && !debugger.attach(editor, room.process.pid) {
				p.turnedAway = time.Now()
			}
		}
	}
}

// attach returns once the editor's breakpoints are passed on, and reports whether the editor kept the connection.
func (d *debugger) attach(editor net.Conn, pid int) bool {
	// By the second, the add-on's editor/room_sessions.gd tells a room from a game. A failure shows in the reads.
	_ = newMessage("set_pid", mainThread, pid).writeTo(editor)
	_ = newMessage("tickhall:room", mainThread).writeTo(editor)
	d.mu.Lock()
	d.editor = editor
	d.mu.Unlock()
	heard, gone := make(chan struct{}, 1), make(chan struct{})
	go func() {
		defer close(gone)
		defer d.release(editor)
		for buffered := bufio.NewReader(editor); ; {
			received, err := readMessage(buffered)
			if err != nil {
				return
			}
			d.pass(received)
			select {
			case heard <- struct{}{}:
			default:
			}
		}
	}()
	for wait, limit := editorWait, time.After(2*editorWait); ; wait = editorQuiet {
		select {
		case <-heard:
		case <-gone:
			return false
		case <-time.After(wait):
			return true
		case <-limit:
			return true
		}
	}
}

func (d *debugger) pass(received message) {
	name := received.name()
	if slices.ContainsFunc(withheld, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if name == "breakpoint" {
		data := received.data()
		d.breakpoints[breakpoint{field[string](data, 0), field[int64](data, 1)}] = true
	}
	_ = received.writeTo(d.godot) // If Godot has ended, its bridge says so.
}

func (d *debugger) isAttached() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.editor != nil
}

func (d *debugger) detach() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.editor != nil {
		_ = d.editor.Close()
	}
}

// release lets a room go on that an editor has left, perhaps at a breakpoint.
func (d *debugger) release(editor net.Conn) {
	_ = editor.Close()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.editor = nil
	for set := range d.breakpoints {
		d.send("breakpoint", mainThread, set.file, set.line, false)
	}
	clear(d.breakpoints)
	for thread := range d.stopped {
		d.send("continue", thread)
	}
}
