-- +goose Up
-- Empty unless it is the one room of its level and key.
ALTER TABLE rooms ADD COLUMN room_key TEXT NOT NULL DEFAULT '';
-- The settings came from the server, and not from a client.
ALTER TABLE rooms ADD COLUMN trusted BOOLEAN NOT NULL DEFAULT FALSE;
-- What the matchmaker tells the room, as JSON. Empty in any other room.
ALTER TABLE rooms ADD COLUMN match_details TEXT NOT NULL DEFAULT '';
CREATE INDEX rooms_key ON rooms (name, room_key) WHERE room_key <> '';

-- A held seat is a ticket whose secret nobody has. Its account's join to that room inherits from it.
ALTER TABLE tickets ADD COLUMN held BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tickets ADD COLUMN passes_lock BOOLEAN NOT NULL DEFAULT FALSE;

-- +goose Down
ALTER TABLE tickets DROP COLUMN passes_lock;
ALTER TABLE tickets DROP COLUMN held;
DROP INDEX rooms_key;
ALTER TABLE rooms DROP COLUMN match_details;
ALTER TABLE rooms DROP COLUMN trusted;
ALTER TABLE rooms DROP COLUMN room_key;
