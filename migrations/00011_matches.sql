-- +goose Up
CREATE TABLE ratings (
    character_id BIGINT NOT NULL REFERENCES characters (id) ON DELETE CASCADE,
    name         TEXT NOT NULL,
    rating       DOUBLE PRECISION NOT NULL,
    deviation    DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (character_id, name)
);

-- All that is below describes running games and servers, and is worth nothing without them.

-- The level's TickhallMatch, as JSON. Empty if it has none.
ALTER TABLE server_levels ADD COLUMN match_rules TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN finds_replacements BOOLEAN NOT NULL DEFAULT FALSE;

-- A player's or a party's place in a queue. It is kept a while after it ends, so that its members can read why.
CREATE TABLE searches (
    id           TEXT PRIMARY KEY,
    level        TEXT NOT NULL,
    game_version TEXT NOT NULL,
    properties   TEXT NOT NULL,            -- JSON with sorted keys
    players      BIGINT NOT NULL,
    rating       DOUBLE PRECISION NOT NULL, -- the players' mean
    began_at     BIGINT NOT NULL,
    away_since   BIGINT NOT NULL DEFAULT 0, -- 0 while every member is online
    ended_at     BIGINT NOT NULL DEFAULT 0, -- 0 while it waits
    room_id      TEXT NOT NULL DEFAULT '',  -- of the match that it found
    end_code     TEXT NOT NULL DEFAULT '',
    end_message  TEXT NOT NULL DEFAULT ''
);
CREATE INDEX searches_end ON searches (ended_at, began_at);

CREATE TABLE search_members (
    account_id BIGINT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    search_id  TEXT NOT NULL REFERENCES searches (id) ON DELETE CASCADE
);
CREATE INDEX search_members_search ON search_members (search_id);

-- Everyone whom matchmaking has sent to a room.
CREATE TABLE match_seats (
    room_id      TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    account_id   BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    character_id BIGINT NOT NULL,
    team         BIGINT NOT NULL,
    rating       DOUBLE PRECISION NOT NULL,
    admits       BOOLEAN NOT NULL, -- until the player is replaced, or gets another match
    PRIMARY KEY (account_id, room_id)
);
CREATE INDEX match_seats_room ON match_seats (room_id);
CREATE UNIQUE INDEX match_seats_one_match ON match_seats (account_id) WHERE admits;

-- +goose Down
DROP TABLE match_seats;
DROP TABLE search_members;
DROP TABLE searches;
ALTER TABLE rooms DROP COLUMN finds_replacements;
ALTER TABLE server_levels DROP COLUMN match_rules;
DROP TABLE ratings;
