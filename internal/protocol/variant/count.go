package variant

import "fmt"

// CountEntries returns the size of an encoded Dictionary, and fails for any other value.
func CountEntries(data []byte) (int, error) {
	s := scanner{rest: data}
	head := header(s.word())
	if s.err == nil && head.kind() != kindDictionary {
		return 0, fmt.Errorf("the value is %s, and must be a Dictionary: in Go, a struct or a map", head.kind())
	}
	_, rows := s.container(head)
	return int(rows), s.err
}
