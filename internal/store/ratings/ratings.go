// Package ratings keeps the skill of characters, by which they are matched. Only rooms change it, through the outbox.
//
//	outbox.Handle(box, service.RatingChanges, ratings.Fold)
package ratings

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Of returns a character's rating of that name, which is the first rating until rules change it.
func Of(ctx context.Context, q database.Querier, character int64, name string) (rating service.Rating, err error) {
	err = q.QueryRow(ctx, `SELECT rating, deviation FROM ratings WHERE character_id = $1 AND name = $2`, character, name).
		Scan(&rating.Value, &rating.Deviation)
	if errors.Is(err, sql.ErrNoRows) {
		return service.FirstRating(), nil
	}
	return rating, err
}

// All returns the ratings that a character has, by name.
func All(ctx context.Context, q database.Querier, character int64) (map[string]service.Rating, error) {
	all := map[string]service.Rating{}
	return all, database.Each(ctx, q, func(row database.Row) error {
		var name string
		var rating service.Rating
		err := row.Scan(&name, &rating.Value, &rating.Deviation)
		all[name] = rating
		return err
	}, `SELECT name, rating, deviation FROM ratings WHERE character_id = $1`, character)
}

// Export is All for a player's export.
func Export(ctx context.Context, q database.Querier, character int64) (any, error) {
	all, err := All(ctx, q, character)
	if len(all) == 0 {
		return nil, err
	}
	return all, err
}

// Fold applies changes in order. Those of a character that was deleted are dropped.
func Fold(ctx context.Context, tx *database.Tx, changes []service.RatingChange) error {
	for _, change := range changes {
		rating, err := Of(ctx, tx, change.Character, change.Name)
		if err != nil {
			return err
		}
		rating = change.Apply(rating)
		_, err = tx.Exec(ctx, `INSERT INTO ratings (character_id, name, rating, deviation) SELECT id, $2, $3, $4 FROM characters WHERE id = $1
			ON CONFLICT (character_id, name) DO UPDATE SET rating = excluded.rating, deviation = excluded.deviation`,
			change.Character, change.Name, rating.Value, rating.Deviation)
		if err != nil {
			return err
		}
	}
	return nil
}
