-- +goose Up
-- A server may be out of Godot processes, and still take rooms of levels that need none.
ALTER TABLE server_levels ADD COLUMN at_limit BOOLEAN NOT NULL DEFAULT FALSE;
-- 2 or 3, or 0 if the server is too old to say.
ALTER TABLE server_levels ADD COLUMN dimensions BIGINT NOT NULL DEFAULT 0;

-- +goose Down
ALTER TABLE server_levels DROP COLUMN dimensions;
ALTER TABLE server_levels DROP COLUMN at_limit;
