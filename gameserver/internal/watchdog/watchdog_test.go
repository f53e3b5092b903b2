package watchdog_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/watchdog"
)

const timeout = 5 * time.Second

func waitForChild(killed <-chan struct{}) { <-killed }

func TestOnlyALoopThatStopsWithNoExcuseIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dog, killed := watchdog.New(timeout), make(chan struct{})
		breakpointEnds := time.Now().Add(2 * time.Hour)
		stuck := dog.Run(func() {
			for range 100 {
				time.Sleep(timeout - time.Second)
				dog.Beat()
			}
			resume := dog.Pause()
			time.Sleep(time.Hour)
			resume()
			dog.Follow(watchdog.Child{
				Paused: func() bool { return time.Now().Before(breakpointEnds) },
				Where:  func() string { return "res://boss.gd:9" },
				Kill:   func() { close(killed) },
			})
			waitForChild(killed)
		})
		if late := time.Since(breakpointEnds); stuck == nil || late < timeout-time.Second || late > timeout {
			t.Fatalf("got %v, %v after the breakpoint", stuck, late)
		}
		if strings.Contains(stuck.Stack, "0x") || !strings.Contains(stuck.Stack, "watchdog_test.go:") {
			t.Errorf("a stack should name places and no addresses:\n%s", stuck.Stack)
		}
		if !strings.Contains(stuck.Stack, "waitForChild") || strings.Contains(stuck.Stack, "testing.tRunner") || stuck.ChildStack != "res://boss.gd:9" {
			t.Errorf("the stacks are not those of the loop and its child alone: %+v", stuck)
		}
		stuck.KillChild()
	})
}

func TestALoopThatReturnsIsNotStuck(t *testing.T) {
	if stuck := watchdog.New(timeout).Run(func() {}); stuck != nil {
		t.Fatal(stuck.Stack)
	}
}
