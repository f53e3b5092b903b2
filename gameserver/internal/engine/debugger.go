package engine

import (
	"bufio"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"
)

const (
	// whereWait is how long a stuck script has to name its line.
	whereWait   = 2 * time.Second
	addonFolder = "res://addons/tickhall/"
)

// debugger is the far end of Godot's remote debugger. That is the one way, on every system, to get the
// line of an endless loop. It also lets the server stand between a room and the editor, and so know of breakpoints.
type debugger struct {
	godot  net.Conn
	stacks chan []any
	kill   func(cause error)

	mu sync.Mutex
	// editor is nil unless one is attached.
	editor net.Conn
	// breakpoints holds those that the editor has set.
	breakpoints map[breakpoint]bool
	// stopped holds the threads that wait for "continue".
	stopped map[int64]bool
	// interrupting is set while where waits for a stack.
	interrupting bool
	// overflowed is set once a script has run out of stack.
	overflowed bool
}

func newDebugger(godot net.Conn, kill func(error)) *debugger {
	return &debugger{godot: godot, kill: kill, stacks: make(chan []any, 1), stopped: map[int64]bool{}, breakpoints: map[breakpoint]bool{}}
}

// serve returns when the process has ended.
func (d *debugger) serve() {
	for buffered := bufio.NewReader(d.godot); ; {
		received, err := readMessage(buffered)
		if err != nil {
			d.detach()
			return
		}
		if editor := d.note(received); editor != nil {
			_ = editor.SetWriteDeadline(time.Now().Add(startTimeout))
			if received.writeTo(editor) != nil {
				_ = editor.Close()
			}
		}
	}
}

// note acts on a message from Godot, and returns the editor if that should get it too.
func (d *debugger) note(received message) net.Conn {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch name := received.name(); {
	case name == "debug_enter" && strings.HasPrefix(field[string](received.data(), 1), "Stack overflow"):
		// At that depth any call fails, those that would undo the script's work too. So Godot must not go on.
		d.overflowed = true
		d.send("get_stack_dump", received.thread())
		return nil
	case name == "stack_dump" && d.overflowed:
		d.kill(fmt.Errorf("stack overflow at %s; look for a function that calls itself without end", placeIn(received.data())))
		return nil
	case name == "debug_enter" && d.interrupting:
		d.send("get_stack_dump", received.thread())
		return nil
	case name == "stack_dump" && d.interrupting:
		d.interrupting = false
		d.send("continue", received.thread())
		select {
		case d.stacks <- received.data():
		default:
		}
		return nil
	case name == "debug_enter" && d.editor == nil:
		// A script has the keyword "breakpoint", and nobody is there to look.
		d.send("continue", received.thread())
	case name == "debug_enter":
		d.stopped[received.thread()] = true
	case name == "debug_exit":
		delete(d.stopped, received.thread())
	}
	return d.editor
}

func (d *debugger) send(name string, thread int64, data ...any) {
	_ = newMessage(name, thread, data...).writeTo(d.godot) // If Godot has ended, its bridge says so.
}

func (d *debugger) paused() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.stopped) > 0
}

func (d *debugger) where() string {
	d.mu.Lock()
	d.interrupting = true
	d.send("set_skip_breakpoints", mainThread, false)
	d.send("break", mainThread)
	d.mu.Unlock()
	select {
	case stack := <-d.stacks:
		return placeIn(stack)
	case <-time.After(whereWait):
		return ""
	}
}

// placeIn returns the innermost line of the game's own. A stack is a count, and then a file, a line and a function for each frame.
func placeIn(stack []any) string {
	innermost := ""
	for frame := 1; frame < len(stack); frame += 3 {
		place := fmt.Sprintf("%s:%d in %s", field[string](stack, frame), field[int64](stack, frame+1), field[string](stack, frame+2))
		if !strings.HasPrefix(place, addonFolder) {
			return place
		} else if innermost == "" {
			innermost = place
		}
	}
	return innermost
}
