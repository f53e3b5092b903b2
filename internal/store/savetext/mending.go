package savetext

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

const (
	// maxShown bounds a value in an audit record, in characters.
	maxShown = 2000
	// maxLevelName is what a join takes.
	maxLevelName = 128
)

// Mending is one change to a save: a Path with To or Remove, or a Level, or Reset.
type Mending struct {
	// Path leads to a value from what rules know as the save, as in stats.gold or bag[2].
	Path string `json:"path"`
	// To is the new value, as GDScript writes it.
	To     string `json:"to"`
	Remove bool   `json:"remove"`
	// Level is where a join with no level will lead.
	Level string `json:"level"`
	// Reset empties the save, so that the character starts anew.
	Reset bool `json:"reset"`
}

// Apply returns the mended save, and what was done to it, for the audit log.
func (m Mending) Apply(save service.Save) (mended service.Save, detail string, err error) {
	switch {
	case !m.isOneChange():
		err = errors.New("give one change: a path and its new value, a path to remove, a level, or a reset")
	case m.Reset:
		return service.Save{}, "emptied the save, which was " + cmp.Or(shown(save.Data), "empty"), nil
	case len(save.Data) == 0:
		err = errors.New("the character has no save yet; it gets one by playing")
	case variant.Check(save.Data, variant.MaxDepth) != nil:
		err = errors.New("the save is damaged, so it can only be reset")
	case m.Level != "":
		mended, err = moved(save, m.Level)
		detail = fmt.Sprintf("returns to %q, was %q", m.Level, save.Level)
	default:
		mended = save
		mended.Data, detail, err = m.replace(save.Data, true, "parts")
	}
	if err != nil {
		return save, "", fault.BadRequest.New("%v", err)
	}
	return mended, detail, nil
}

// ApplyToRecord is [Mending.Apply] for a record, which has no level. A reset leaves no value.
func (m Mending) ApplyToRecord(record service.Record) (value []byte, detail string, err error) {
	switch {
	case !m.isOneChange(), m.Level != "":
		err = errors.New("give one change: a path and its new value, a path to remove, or a reset")
	case m.Reset:
		detail = "deleted, was " + shown(record.Value)
	case variant.Check(record.Value, variant.MaxDepth) != nil:
		err = errors.New("the record is damaged, so it can only be reset")
	default:
		value, detail, err = m.replace(record.Value, strings.HasPrefix(record.Key, service.RoomSaves))
	}
	if err != nil {
		return nil, "", fault.BadRequest.New("%v", err)
	}
	return value, detail, nil
}

func (m Mending) isOneChange() bool {
	if m.Path != "" {
		return m == Mending{Path: m.Path, Remove: true} || m.To != "" && m == Mending{Path: m.Path, To: m.To}
	}
	return m == Mending{Reset: true} || m.Level != "" && m == Mending{Level: m.Level}
}

// moved also forgets the spawn point of a portal that the player was on the way through.
func moved(save service.Save, level string) (service.Save, error) {
	if len(level) > maxLevelName || !utf8.ValidString(level) || strings.ContainsRune(level, 0) {
		return save, fmt.Errorf("a level's name is up to %d bytes of UTF-8 text with no NUL", maxLevelName)
	}
	// Any text can be encoded.
	name, _ := variant.Marshal(level)
	nowhere, _ := variant.Marshal("")
	var err error
	if save.Data, _, err = variant.Replace(save.Data, []any{"level"}, name); err == nil {
		save.Data, _, err = variant.Replace(save.Data, []any{"spawn"}, nowhere)
	}
	save.Level = level
	return save, err
}

// replace follows the path from root, which leads to a Dictionary in data.
func (m Mending) replace(data []byte, isSave bool, root ...any) ([]byte, string, error) {
	path, err := literal.ParsePath(m.Path)
	if err != nil {
		return nil, "", fmt.Errorf("the path: %w", err)
	}
	if _, isText := path[0].(string); isSave && !isText {
		return nil, "", errors.New("the path must start with a key that is text, as all of a save's own keys are")
	}
	var value, old variant.Raw
	if !m.Remove {
		parsed, err := literal.Parse(m.To)
		if err == nil {
			value, err = variant.Marshal(parsed)
		}
		if err != nil {
			return nil, "", fmt.Errorf("the new value: %w", err)
		}
	}
	if data, old, err = variant.Replace(data, append(root, path...), value); err != nil {
		return nil, "", fmt.Errorf("%s: %w", m.Path, err)
	}
	return data, fmt.Sprintf("%q is %s, was %s", m.Path, cmp.Or(shown(value), "removed"), cmp.Or(shown(old), "not there")), nil
}

var lineBreak = regexp.MustCompile(`\n *`)

// shown returns a value on one line, or "" for none.
func shown(data []byte) string {
	if len(data) == 0 {
		return ""
	}
	text := []rune(lineBreak.ReplaceAllString(Format(data, nil), " "))
	if len(text) > maxShown {
		return string(text[:maxShown]) + "..."
	}
	return string(text)
}
