package scaffold

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// clonedSource is where a git URL is cloned to, from the game's module.
const clonedSource = "./tickhall"

var ourModule = regexp.MustCompile(`(?m)^module github\.com/tickhall/tickhall\r?$`)

// NewWithGo is New with a Go module in server/. Tickhall's module is not
// published, so source is a checkout of it, or a git URL to clone.
func NewWithGo(ctx context.Context, project Project, source string) error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("--go needs Go 1.26 or later on the PATH; install it, or leave --go out")
	}
	module := filepath.Join(project.Dir, "server")
	if isCheckout(source) {
		checkout, err := filepath.Abs(source)
		if err != nil {
			return err
		}
		project.Source = filepath.ToSlash(checkout)
		if err := New(project); err != nil {
			return err
		}
	} else if err := newWithClone(ctx, project, source, filepath.Join(module, clonedSource)); err != nil {
		return err
	}
	if err := run(ctx, module, "go", "mod", "tidy"); err != nil {
		return fmt.Errorf("the project was written, but its Go libraries were not fetched; run \"go mod tidy\" in %s: %w", module, err)
	}
	return nil
}

// newWithClone clones first, so that a wrong URL leaves nothing behind.
func newWithClone(ctx context.Context, project Project, url, target string) error {
	clone, err := os.MkdirTemp("", "tickhall-source")
	if err != nil {
		return err
	}
	defer os.RemoveAll(clone)
	const fix = "give --source the folder of a checkout of Tickhall, or its git URL"
	if err := run(ctx, "", "git", "clone", "--quiet", "--", url, clone); err != nil {
		return fmt.Errorf("%s is no checkout and could not be cloned; %s (%w)", url, fix, err)
	}
	if !isCheckout(clone) {
		return fmt.Errorf("%s is not Tickhall; %s", url, fix)
	}
	project.Source = clonedSource
	if err := New(project); err != nil {
		return err
	}
	// With no .git of its own, the copy can be committed along with the game.
	if err := os.RemoveAll(filepath.Join(clone, ".git")); err != nil {
		return err
	}
	return os.CopyFS(target, os.DirFS(clone))
}

func isCheckout(dir string) bool {
	content, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	return err == nil && ourModule.Match(content)
}

func run(ctx context.Context, dir, program string, args ...string) error {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(string(output)))
	}
	return nil
}
