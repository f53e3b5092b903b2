package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func endsWithUs() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

func (p *process) usage() (usage, error) {
	u, pid := usage{at: time.Now()}, p.cmd.Process.Pid
	var server, load unix.Timespec
	var size, resident, user, nice, system, idle, waiting, irq, softIRQ, stolen float64
	var label string
	err := errors.Join(
		// This is the clock of clock_getcpuclockid(3). /proc has the same time, but in steps of 10 ms.
		unix.ClockGettime(int32(^pid<<3|2), &server),
		unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &load),
		scanFile(fmt.Sprintf("/proc/%d/statm", pid), &size, &resident),
		scanFile("/proc/stat", &label, &user, &nice, &system, &idle, &waiting, &irq, &softIRQ, &stolen),
	)
	u.server, u.load = time.Duration(server.Nano()), time.Duration(load.Nano())
	u.serverQueued, u.loadQueued = queued(pid), queued(os.Getpid())
	u.idle, u.all = idle+waiting, user+nice+system+idle+waiting+irq+softIRQ+stolen
	u.rssBytes = resident * float64(os.Getpagesize())
	return u, err
}

// queued is zero on a kernel that keeps no scheduler statistics.
func queued(pid int) (total time.Duration) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid)) // The pattern is well formed.
	for _, thread := range threads {
		var running, waiting time.Duration
		if scanFile(thread, &running, &waiting) == nil {
			total += waiting
		}
	}
	return total
}

func scanFile(path string, values ...any) error {
	text, err := os.ReadFile(path)
	if err == nil {
		_, err = fmt.Sscan(string(text), values...)
	}
	return err
}
