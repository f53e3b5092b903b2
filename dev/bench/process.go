package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

const startTimeout = time.Minute

var (
	listeningLine = regexp.MustCompile(`listening.* url=(\S+)`)
	adminLine     = regexp.MustCompile(`admin listener is open.* url=(\S+)`)
)

// process is a server that listens. Only Tickhall's have an adminURL.
type process struct {
	cmd           *exec.Cmd
	url, adminURL string
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr, cmd.SysProcAttr = cmd.Stdout, endsWithUs()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd}
	defer time.AfterFunc(startTimeout, func() { _ = cmd.Process.Kill() }).Stop()
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); fmt.Fprintln(&said, lines.Text()) {
		if match := adminLine.FindStringSubmatch(lines.Text()); match != nil {
			p.adminURL = match[1]
		} else if match := listeningLine.FindStringSubmatch(lines.Text()); match != nil {
			p.url = match[1]
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return p, nil
		}
	}
	p.kill()
	return nil, fmt.Errorf("%s did not start:\n%s", cmd.Path, &said)
}

func (p *process) kill() { _, _ = p.cmd.Process.Kill(), p.cmd.Wait() }

// usage is what has been used up to a moment.
type usage struct {
	at time.Time
	// server and load are the user and system time of a server and of this process.
	server, load time.Duration
	// first is the part of server that its first process used.
	first time.Duration
	// These are their threads' time in the kernel's run queue.
	serverQueued, loadQueued time.Duration
	// idle and all are the machine's time, in the kernel's units.
	idle, all float64
	rssBytes  float64
}

// usageOf takes the processes as one server.
func usageOf(processes []*process) (usage, error) {
	sum, err := processes[0].usage()
	sum.first = sum.server
	for _, p := range processes[1:] {
		more, failure := p.usage()
		sum.server, sum.serverQueued, sum.rssBytes = sum.server+more.server, sum.serverQueued+more.serverQueued, sum.rssBytes+more.rssBytes
		err = errors.Join(err, failure)
	}
	return sum, err
}
