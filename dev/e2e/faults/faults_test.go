package faults_test

import (
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
)

const saveInterval = 10 * time.Second

var full = flag.Bool("full", false, "run every row of the fault matrix at its full length, hold it to its times, and print the table")

// sized returns how long or how often a fault goes on: in make test, and with -full.
func sized[T any](short, long T) T {
	if *full {
		return long
	}
	return short
}

// row is one fault, and the most that it may cost a player.
type row struct {
	fault string
	run   func(*testing.T) outcome
	// pause is the longest time with no dig answered, or 0 where the fault itself sets it.
	// It depends on the machine's speed, so only -full checks it.
	pause time.Duration
	// loss is the most unconfirmed play that may be lost.
	loss time.Duration
	// keepsEntity forbids joining again.
	keepsEntity bool
	// fullOnly keeps a row out of make test.
	fullOnly bool
}

var rows = []row{
	{fault: "A link is cut for 5 s, 20 times", run: cutLink, keepsEntity: true},
	{fault: "A link goes silent for 12 s", run: silentLink, keepsEntity: true, fullOnly: true},
	{fault: "A trunk is cut for 5 s, 10 times", run: cutTrunk, keepsEntity: true},
	{fault: "A trunk goes silent for 12 s", run: silentTrunk, keepsEntity: true, fullOnly: true},
	{fault: "Two of each service restart in turn", run: rollingRestart, pause: 5 * time.Second},
	{fault: "A game server is killed, and another takes over", run: killGameServer, pause: 20 * time.Second, loss: saveInterval},
	{fault: "The only game server is killed and restarted", run: killOnlyGameServer, pause: 20 * time.Second, loss: saveInterval, fullOnly: true},
	{fault: "The gateway is killed and restarted", run: killGateway, pause: 20 * time.Second, keepsEntity: true},
	{fault: "`serve` on SQLite is killed and restarted", run: killServeOnSQLite, pause: 20 * time.Second, loss: saveInterval},
	{fault: "`serve` on Postgres is killed and restarted", run: killServeOnPostgres, pause: 20 * time.Second, loss: saveInterval, fullOnly: true},
	{fault: "Postgres crashes, and is down for 30 s", run: postgresDown, pause: 2 * time.Second, keepsEntity: true},
	{fault: "The authserver is killed, and is down for 30 s", run: authserverDown, pause: 2 * time.Second, keepsEntity: true},
	{fault: "A game server is cut off from everything", run: cutOffWholly, loss: saveInterval, fullOnly: true},
	{fault: "A game server plays on, cut off, while its players log in elsewhere", run: cutOffFromAuthserver},
	{fault: "A second `serve` starts on the same data folder", run: secondServe, pause: 2 * time.Second, keepsEntity: true},
	{fault: "The disk is full for 30 s", run: fullDisk, pause: 2 * time.Second, keepsEntity: true},
	{fault: "A handler blocks", run: handlerBlocks, pause: 10 * time.Second, loss: saveInterval},
	{fault: "A handler spins", run: handlerSpins, pause: 10 * time.Second, loss: saveInterval},
	{fault: "A rule pays a player who has left", run: writeAfterLeaving, pause: 2 * time.Second, keepsEntity: true},
	{fault: "A player sends messages during a portal", run: sendDuringPortal, pause: 2 * time.Second, keepsEntity: true},
	{fault: "One save passes its limit", run: saveTooLarge, pause: 2 * time.Second, keepsEntity: true},
	{fault: "A room closes with a save and slow work under way", run: closeWithWorkPending, pause: 5 * time.Second},
	{fault: "Postgres is restored under a running game server", run: restoreUnderPlay, loss: 5 * time.Minute},
	{fault: "The authserver has another key for a while", run: wrongKey, pause: 2 * time.Second, keepsEntity: true},
	{fault: "A room script loops for ever, its Godot crashes, and one is killed", run: godotFails, pause: 10 * time.Second, loss: 3 * saveInterval},
	{fault: "`serve` is killed and restarted under a scripted room", run: killServerOfGodot, pause: 20 * time.Second, loss: saveInterval},
}

// The rows mostly wait, so they all run at once, however few cores there are.
func TestFaults(t *testing.T) {
	t.Parallel()
	table := make([]string, len(rows))
	var running sync.WaitGroup
	for i, row := range rows {
		if row.fullOnly && !*full {
			continue
		}
		running.Go(func() {
			t.Run(row.fault, func(t *testing.T) {
				table[i] = fmt.Sprintf("| %s | FAILED |\n", row.fault)
				got := row.run(t)
				if row.check(t, got); !t.Failed() {
					table[i] = fmt.Sprintf("| %s | %.1f s | %d | %d | %s | %d |\n", row.fault, got.pause.Seconds(), got.resumes, got.joins, got.loss(), got.gold)
				}
			})
		})
	}
	running.Wait()
	if *full {
		fmt.Print("\n| fault | longest pause | resumes | new joins | unconfirmed play lost | gold, all accounted for |\n",
			"|---|---|---|---|---|---|\n", strings.Join(table, ""), "\n")
	}
}

func (r row) check(t *testing.T, got outcome) {
	t.Helper()
	if *full && r.pause > 0 && got.pause > r.pause {
		t.Errorf("play paused for %v, and may for %v", got.pause, r.pause)
	}
	if got.lostPlay > r.loss || r.loss == 0 && got.lostDigs > 0 {
		t.Errorf("%d digs were lost, over %v; the most is %v", got.lostDigs, got.lostPlay, r.loss)
	}
	if r.keepsEntity && got.joins > 0 {
		t.Error("a bot lost its entity")
	}
}

func (o outcome) loss() string {
	if o.lostDigs == 0 {
		return "none"
	}
	return fmt.Sprintf("%.1f s", o.lostPlay.Seconds())
}

// lasts lets a fault go on. It is the length of the fault, not a wait for its effect.
func lasts(span time.Duration) { time.Sleep(span) }
