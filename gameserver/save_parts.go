package gameserver

import (
	"maps"
	"reflect"
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// EncodedSave is how a level's script shares a player's save with [Saved].
// A game cannot use it, so it is not part of the compatibility promise.
func EncodedSave(p *Player) savefile.Parts { return &p.save }

func (s *playerSave) Keys() []string {
	keys := slices.AppendSeq(s.OpenKeys(), maps.Keys(s.file.Parts))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (s *playerSave) OpenKeys() []string { return slices.Collect(maps.Keys(s.open)) }

func (s *playerSave) OnOpen(hook func(key string)) { s.onOpen = hook }

func (s *playerSave) Get(key string) (Raw, error) {
	if open, found := s.open[key]; found {
		return variant.Marshal(open)
	}
	return s.file.Parts[key], nil
}

func (s *playerSave) Set(key string, part Raw) error {
	if open, found := s.open[key]; found {
		return refill(reflect.ValueOf(open).Elem(), s.fresh[key], part)
	}
	if len(part) == 0 {
		delete(s.file.Parts, key)
	} else {
		s.file.Parts[key] = part
	}
	return nil
}

// refill decodes as Saved does, and leaves target alone if the part does not fit.
func refill(target reflect.Value, fresh, part Raw) error {
	filled := reflect.New(target.Type())
	err := variant.Unmarshal(fresh, filled.Interface())
	if err == nil && len(part) > 0 {
		err = variant.Unmarshal(part, filled.Interface())
	}
	if err == nil {
		target.Set(filled.Elem())
	}
	return err
}
