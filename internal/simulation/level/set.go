package level

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Config says where a Set finds its levels.
type Config struct {
	// Dir holds the level files. If it is empty, only the built-in levels exist.
	Dir string
	// MaxSize limits a file, in bytes. Zero means DefaultMaxSize.
	MaxSize int64
	// Interval is how often Watch looks at Dir. Zero means one second.
	Interval time.Duration
	// Logger hears of each level that is loaded, broken or gone. It may be nil.
	Logger *slog.Logger
}

// Set holds the built-in levels and those of a folder. A file may take the
// place of "lobby". It is safe for concurrent use.
type Set struct {
	config  Config
	builtin []*Level
	levels  atomic.Pointer[map[string]*Level]

	reloading sync.Mutex
	files     map[string]watchedFile
}

type watchedFile struct {
	info fs.FileInfo
	// good is the last version that loaded, and nil if none has.
	good *Level
}

// Open loads a folder. It fails only if the folder cannot be read: a broken
// file is logged, so that it keeps no other level from being served.
func Open(config Config) (*Set, error) {
	config.Interval = cmp.Or(config.Interval, time.Second)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	set := &Set{config: config, builtin: Builtin()}
	if err := set.Reload(); err != nil {
		return nil, err
	}
	return set, nil
}

// Get returns the newest good version of a level. The pointer changes only
// when the level does.
func (s *Set) Get(name string) (*Level, bool) {
	found, ok := (*s.levels.Load())[name]
	return found, ok
}

// All returns the levels, ordered by name.
func (s *Set) All() []*Level {
	return slices.SortedFunc(maps.Values(*s.levels.Load()), func(a, b *Level) int { return strings.Compare(a.Name, b.Name) })
}

// Watch reloads the folder at the interval, until ctx ends. It polls, because
// the folders that containers mount often send no events.
func (s *Set) Watch(ctx context.Context) {
	ticker := time.NewTicker(s.config.Interval)
	defer ticker.Stop()
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		err := s.Reload()
		if err != nil && !failing {
			s.config.Logger.Error("the levels stay as they were", "error", err)
		}
		failing = err != nil
	}
}

// Reload reads the files that changed. A level whose file broke keeps its last
// good version, and one whose file is gone is dropped.
func (s *Set) Reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	files, err := s.scan()
	if err != nil {
		return err
	}
	for path := range s.files {
		if _, still := files[path]; !still {
			s.config.Logger.Info("level removed", "level_name", NameOf(path))
		}
	}
	levels := map[string]*Level{}
	for _, builtin := range s.builtin {
		levels[builtin.Name] = builtin
	}
	for _, file := range files {
		if file.good != nil {
			levels[file.good.Name] = file.good
		}
	}
	s.files = files
	s.levels.Store(&levels)
	return nil
}

func (s *Set) scan() (map[string]watchedFile, error) {
	if s.config.Dir == "" {
		return map[string]watchedFile{}, nil
	}
	entries, err := os.ReadDir(s.config.Dir)
	if err != nil {
		return nil, fmt.Errorf("the folder of levels cannot be read; make it, or point --levels at another: %w", err)
	}
	files := map[string]watchedFile{}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), Suffix) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(s.config.Dir, entry.Name())
		if info, err := os.Stat(path); err == nil {
			files[path] = s.refresh(path, info)
		}
	}
	return files, nil
}

func (s *Set) refresh(path string, info fs.FileInfo) watchedFile {
	last, known := s.files[path]
	if known && os.SameFile(info, last.info) && info.Size() == last.info.Size() &&
		info.Mode() == last.info.Mode() && info.ModTime().Equal(last.info.ModTime()) {
		return last
	}
	loaded, err := Load(path, s.config.MaxSize)
	if NameOf(path) == string(Relay) {
		err = fmt.Errorf("%s: the name relay belongs to the built-in relay; rename the scene", path)
	}
	if err != nil {
		s.config.Logger.Error("level file refused", "error", err, "keeps_last_good", last.good != nil)
		return watchedFile{info: info, good: last.good}
	}
	if reflect.DeepEqual(loaded, last.good) {
		return watchedFile{info: info, good: last.good}
	}
	s.config.Logger.Info("level loaded", "level_name", loaded.Name, "mode", loaded.Mode)
	for _, finding := range Condense(loaded.Check()) {
		s.config.Logger.Warn("level needs a look", "level_name", loaded.Name, "node", finding.Path, "problem", finding.Message)
	}
	return watchedFile{info: info, good: loaded}
}
