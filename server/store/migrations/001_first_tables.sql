-- Times are milliseconds since 1970. Flags are 0 or 1. Binary data is base64.

CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    lease_until BIGINT NOT NULL,
    draining BIGINT NOT NULL,
    has_room_to_spare BIGINT NOT NULL,
    max_rooms BIGINT NOT NULL
);

CREATE TABLE arenas (
    hash TEXT PRIMARY KEY,
    bytes BIGINT NOT NULL,
    name TEXT NOT NULL,
    levels TEXT NOT NULL -- One arena file on each line.
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    name TEXT NOT NULL,
    arena_hash TEXT NOT NULL REFERENCES arenas,
    arena_source BIGINT NOT NULL,
    seed BIGINT NOT NULL,
    bots BIGINT NOT NULL,
    bot_level BIGINT NOT NULL,
    winner_stays BIGINT NOT NULL,
    unlisted BIGINT NOT NULL,
    password_hash TEXT,
    host_key_hash TEXT,
    quick_arena TEXT, -- Set if quick match made the room.
    sponsor TEXT, -- The address whose quota the room counts against while it is awake.

    -- What its owner last reported.
    arena_name TEXT NOT NULL,
    mode TEXT NOT NULL,
    phase BIGINT NOT NULL,
    players BIGINT NOT NULL,
    seats BIGINT NOT NULL,
    spectators BIGINT NOT NULL,
    seats_taken_ever BIGINT NOT NULL DEFAULT 0,

    -- Until held_until, quick match holds as many seats as it has offered beyond those taken.
    seats_offered_ever BIGINT NOT NULL DEFAULT 0,
    held_until BIGINT NOT NULL DEFAULT 0,

    owner TEXT REFERENCES servers ON DELETE SET NULL,
    epoch BIGINT NOT NULL DEFAULT 0, -- Rises each time that the room is given to a server.
    asleep_since BIGINT
);
CREATE INDEX rooms_by_owner ON rooms (owner, asleep_since, id, epoch);
CREATE INDEX rooms_by_arena ON rooms (arena_hash);
CREATE INDEX listed_rooms ON rooms (created_at, id) WHERE asleep_since IS NULL AND unlisted = 0;
CREATE INDEX sleeping_rooms ON rooms (asleep_since) WHERE asleep_since IS NOT NULL;
CREATE INDEX sponsored_rooms ON rooms (sponsor) WHERE sponsor IS NOT NULL;
CREATE INDEX quick_rooms ON rooms (quick_arena, phase) WHERE quick_arena IS NOT NULL;

CREATE TABLE checkpoints (
    room_id TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    state TEXT NOT NULL
);

-- A room records one game at a time, so a new game overwrites the chunks of one that never finished.
CREATE TABLE replay_chunks (
    room_id TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    sequence BIGINT NOT NULL,
    match_id TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (room_id, sequence)
);

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    room_id TEXT NOT NULL,
    unlisted BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    arena_name TEXT NOT NULL,
    outcome BIGINT NOT NULL,
    winner TEXT,
    rated BIGINT NOT NULL,
    players TEXT NOT NULL -- JSON: [[name, score], ...]
);
CREATE INDEX listed_matches ON matches (finished_at, id) WHERE unlisted = 0;
CREATE INDEX matches_by_room ON matches (room_id, finished_at, id);

CREATE TABLE replays (
    match_id TEXT PRIMARY KEY REFERENCES matches,
    finished_at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX replays_by_age ON replays (finished_at, bytes);

CREATE TABLE players (
    name_key TEXT PRIMARY KEY, -- Equal for names that look alike.
    key_hash TEXT NOT NULL,
    unranked_since BIGINT -- NULL once the name is on a leaderboard, and so kept for good.
);
CREATE INDEX unranked_players ON players (unranked_since) WHERE unranked_since IS NOT NULL;

-- A high score, or a Glicko-2 rating in millionths, which alone has the last three columns.
CREATE TABLE standings (
    arena_name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name TEXT NOT NULL,
    played_at BIGINT NOT NULL,
    points BIGINT NOT NULL,
    deviation BIGINT,
    volatility BIGINT,
    games BIGINT,
    PRIMARY KEY (arena_name, name_key)
);
CREATE INDEX standings_by_points ON standings (arena_name, points, name_key);

CREATE TABLE bans (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    key_hash TEXT,
    name TEXT NOT NULL,
    reason TEXT NOT NULL,
    expires_at BIGINT
);
CREATE INDEX bans_by_address ON bans (address);
CREATE INDEX bans_by_key ON bans (key_hash);
