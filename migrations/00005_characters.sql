-- +goose Up
-- This comes first for its lock. Taken after a weaker one, it would deadlock with a running server's login.
-- When the characters that the account has made stop counting against its daily limit.
ALTER TABLE accounts ADD COLUMN creations_forgiven_at BIGINT NOT NULL DEFAULT 0;

-- An account's first character has the account's id. Later ones draw theirs from the
-- same counter, so that no character has the id of another player's account.
CREATE TABLE characters (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE, -- and no other account's
    chosen     BOOLEAN NOT NULL,     -- true of exactly one in each account
    created_at BIGINT NOT NULL
);
INSERT INTO characters (id, account_id, name, name_key, chosen, created_at)
    SELECT id, id, name, name_key, TRUE, created_at FROM accounts;
CREATE INDEX characters_account ON characters (account_id);

-- The row in saves belongs to the character that last got the account's lease: the first, if this is null.
ALTER TABLE saves ADD COLUMN character_id BIGINT;

-- The saves of all other characters wait here.
CREATE TABLE shelved_saves (
    character_id BIGINT PRIMARY KEY REFERENCES characters (id) ON DELETE CASCADE,
    data         BYTEA,
    level        TEXT NOT NULL,
    saved_at     BIGINT NOT NULL
);

-- +goose Down
-- Each account keeps the save of its oldest character, and a server that still runs another cannot write over it.
UPDATE leases SET epoch = epoch + 1 WHERE account_id IN (
    SELECT s.account_id FROM saves s WHERE s.character_id <> (SELECT min(id) FROM characters c WHERE c.account_id = s.account_id));
UPDATE saves SET data = kept.data, level = coalesce(kept.level, ''), saved_at = coalesce(kept.saved_at, 0)
    FROM (SELECT oldest.account_id, oldest.id, s.data, s.level, s.saved_at
          FROM (SELECT account_id, min(id) AS id FROM characters GROUP BY account_id) oldest
          LEFT JOIN shelved_saves s ON s.character_id = oldest.id) kept
    WHERE kept.account_id = saves.account_id AND kept.id <> saves.character_id;
DROP TABLE shelved_saves;
ALTER TABLE saves DROP COLUMN character_id;
ALTER TABLE accounts DROP COLUMN creations_forgiven_at;
DROP TABLE characters;
