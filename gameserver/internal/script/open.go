package script

import (
	"errors"
	"maps"
)

// open has Godot make the scene. Features may have added keys to s.opening.
func (s *Session) open() {
	room, level := s.Room, s.Room.Level()
	var scripts []string
	for _, node := range level.Nodes {
		if node.Is("TickhallRoom") {
			scripts = append(scripts, node.ID)
		}
	}
	var settings, trusted map[string]any
	_ = room.Settings(&settings) // The directory takes only an object.
	_ = room.TrustedSettings(&trusted)
	maps.Copy(s.opening, map[string]any{
		"id": room.ID(), "code": room.Code(), "capacity": room.Capacity(), "settings": settings, "is_match": room.IsMatch(),
		"level": level.Name, "mode": level.Mode, "dimensions": level.Dimensions, "scripts": scripts,
		"key": room.Key(), "trusted_settings": trusted,
		"max_message": s.config.Limits.MaxMessage,
	})
	opened := Ask[struct {
		Problem string
		Hooks   []string
	}](s, "open", s.opening)
	if opened.Problem != "" {
		s.fail(errors.New(opened.Problem))
	}
	for _, hook := range opened.Hooks {
		s.hooks[hook] = true
	}
	for _, hook := range s.onOpen {
		hook()
	}
}
