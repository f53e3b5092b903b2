package account

import "context"

// Sweep is one of Run's periodic sweeps.
func (s *Store) Sweep(ctx context.Context) error { return s.sweep(ctx) }
