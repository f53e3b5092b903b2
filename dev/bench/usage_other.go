//go:build !linux

package main

import (
	"errors"
	"syscall"
)

func endsWithUs() *syscall.SysProcAttr { return nil }

func (*process) usage() (usage, error) {
	return usage{}, errors.New("the benchmark reads CPU time from Linux; run it there, or use tickhall bots")
}
