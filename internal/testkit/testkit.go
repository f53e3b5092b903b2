// Package testkit gives tests the real parts: a Postgres database, Godot, and the tickhall binary.
//
//	url := testkit.Postgres(t)
//	ada := testkit.Godot{Script: "res://tests/e2e/walker.gd", Args: []string{url}}.Start(t)
//	ada.Await("joined", nil)
//
// A missing part is installed by the repository's scripts; no test is skipped for want of one.
// Everything started here ends with the test or its process, so no TestMain is needed.
package testkit

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Patience is how long a test waits for something that should happen. It is generous, since only
// a failing test waits it out.
const Patience = 90 * time.Second

// Eventually waits until condition holds, and ends the test if it never does.
func Eventually(tb testing.TB, what string, condition func() bool) {
	tb.Helper()
	within(tb, Patience, what, condition)
}

func within(tb testing.TB, limit time.Duration, what string, condition func() bool) {
	tb.Helper()
	deadline := time.Now().Add(limit)
	for pause := time.Millisecond; !condition(); pause = min(2*pause, 50*time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(pause)
	}
}

// Root returns the repository's root, joined with any further path elements.
func Root(elements ...string) string {
	return filepath.Join(append([]string{root}, elements...)...)
}

// root is found at start-up, before any test can change the working directory.
var root = findRoot()

func findRoot() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "internal", "testkit")); err == nil {
			break
		}
	}
	return dir
}

// output runs a command in the repository's root and returns what it printed, trimmed.
func output(name string, args ...string) (string, error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = root
	printed, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, bytes.TrimSpace(exit.Stderr))
	}
	return strings.TrimSpace(string(printed)), err
}

// Must ends the test if err is not nil.
func Must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
