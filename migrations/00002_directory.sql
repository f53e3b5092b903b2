-- +goose Up
CREATE TABLE saves (
    account_id BIGINT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    data       BYTEA,                    -- null until the first save
    level      TEXT NOT NULL DEFAULT '', -- where a join with no level leads
    saved_at   BIGINT NOT NULL DEFAULT 0
);

-- Has one row during maintenance, and none otherwise.
CREATE TABLE maintenance (
    id        BIGINT PRIMARY KEY CHECK (id = 1),
    message   TEXT NOT NULL,
    closes_at BIGINT NOT NULL -- when those who still play must leave; 0 for never
);

-- The tables below describe running servers, and are worth nothing without them.

-- A row outlives its account, since it carries the order that ends a deleted player's play.
CREATE TABLE leases (
    account_id    BIGINT PRIMARY KEY,
    epoch         BIGINT NOT NULL DEFAULT 0,
    sequence      BIGINT NOT NULL DEFAULT 0, -- of the last write in this epoch
    holder        TEXT,                      -- a server's incarnation; null while free
    claim         TEXT,                      -- by which the holder knows the lease
    room_id       TEXT,
    game_version  TEXT NOT NULL DEFAULT '',  -- of that room, for the next one
    latest_claim  TEXT NOT NULL DEFAULT '',  -- of the newest login, which alone may get the lease
    latest_client TEXT NOT NULL DEFAULT '',  -- the running game that made that login
    evict_code    TEXT,
    evict_message TEXT
);
CREATE INDEX leases_holder ON leases (holder) WHERE holder IS NOT NULL;
CREATE INDEX leases_claim ON leases (claim) WHERE claim IS NOT NULL;
CREATE INDEX leases_room ON leases (room_id) WHERE room_id IS NOT NULL;
CREATE INDEX leases_evicted ON leases (account_id) WHERE evict_code IS NOT NULL;

-- How far each room's commits have landed, so that a repeated write is known as one.
CREATE TABLE ledgers (
    id         TEXT PRIMARY KEY,
    sequence   BIGINT NOT NULL,
    written_at BIGINT NOT NULL
);

CREATE TABLE servers (
    id           TEXT PRIMARY KEY,
    incarnation  TEXT NOT NULL,
    started_at   BIGINT NOT NULL,
    sequence     BIGINT NOT NULL, -- of the last heartbeat
    address      TEXT NOT NULL,
    public_url   TEXT NOT NULL,
    levels_hash  TEXT NOT NULL,
    draining     BOOLEAN NOT NULL,
    at_limit     BOOLEAN NOT NULL,
    seen_at      BIGINT NOT NULL,
    steady_since BIGINT NOT NULL  -- heartbeats have had no gap since
);
CREATE INDEX servers_incarnation ON servers (incarnation);

CREATE TABLE server_levels (
    level     TEXT NOT NULL,
    server_id TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    capacity  BIGINT NOT NULL,
    PRIMARY KEY (level, server_id)
);

CREATE TABLE rooms (
    id           TEXT PRIMARY KEY,
    server_id    TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    level        TEXT NOT NULL,
    name         TEXT NOT NULL, -- what players join: the level, or a dedicated host's choice
    host_account BIGINT NOT NULL,
    code         TEXT UNIQUE,
    game_version TEXT NOT NULL,
    private      BOOLEAN NOT NULL,
    capacity     BIGINT NOT NULL,
    settings     TEXT NOT NULL,
    state        TEXT NOT NULL DEFAULT 'new', -- 'open' while heartbeats list it, then 'gone'
    players      BIGINT NOT NULL DEFAULT 0,
    locked       BOOLEAN NOT NULL DEFAULT FALSE,
    created_at   BIGINT NOT NULL
);
CREATE INDEX rooms_server ON rooms (server_id);
CREATE INDEX rooms_name ON rooms (name);

CREATE TABLE tickets (
    hash        BYTEA PRIMARY KEY,
    account_id  BIGINT NOT NULL, -- 0 for a dedicated host
    room_id     TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    spawn       TEXT NOT NULL,
    host        BOOLEAN NOT NULL,
    after_claim TEXT NOT NULL,   -- for a transfer, the login that it continues
    client      TEXT NOT NULL,   -- the running game that asked for it
    holds_seat  BOOLEAN NOT NULL,
    claim       TEXT,            -- of its one use
    granted     BOOLEAN NOT NULL DEFAULT FALSE,
    expires_at  BIGINT NOT NULL
);
CREATE INDEX tickets_account ON tickets (account_id);
CREATE INDEX tickets_room ON tickets (room_id);

CREATE TABLE notices (
    id          TEXT PRIMARY KEY,
    text        TEXT NOT NULL,
    maintenance BOOLEAN NOT NULL,
    posted_at   BIGINT NOT NULL
);

CREATE TABLE wrong_codes (
    account_id  BIGINT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    forgiven_at BIGINT NOT NULL -- when the last wrong code stops counting
);

-- +goose Down
DROP TABLE wrong_codes;
DROP TABLE notices;
DROP TABLE tickets;
DROP TABLE rooms;
DROP TABLE server_levels;
DROP TABLE servers;
DROP TABLE ledgers;
DROP TABLE leases;
DROP TABLE maintenance;
DROP TABLE saves;
