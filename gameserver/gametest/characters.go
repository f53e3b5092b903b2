package gametest

// AddCharacter gives the account of one name a further character. [Room.Join] with
// that character's name then plays as it: the same account, and a save of its own.
func (r *Room) AddCharacter(account, character string) {
	r.t.Helper()
	s := r.store
	s.mutex.Lock()
	defer s.mutex.Unlock()
	owner := s.accountOf(s.characterNamed(account))
	if s.characters[character] != 0 {
		r.t.Fatalf("the name %s is taken; give each character its own", character)
	}
	s.owners[s.characterNamed(character)] = owner
}

// characterNamed makes an account, with its first character, for a name that is new.
func (s *store) characterNamed(name string) int64 {
	if s.characters[name] == 0 {
		s.characters[name] = int64(len(s.characters) + 1)
	}
	return s.characters[name]
}

func (s *store) accountOf(character int64) int64 {
	if account, isLater := s.owners[character]; isLater {
		return account
	}
	return character
}
