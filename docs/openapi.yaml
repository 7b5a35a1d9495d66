openapi: 3.1.0
info:
  title: Carom
  version: "1"
  description: >-
    The HTTP routes of carom-server. Messages on a room's WebSocket are in protocol.md, and limits in hosting.md.
    Every failure has a 4xx or 5xx status and an Error as its body. Readers must tolerate keys that they do not know.

paths:
  /healthz:
    get:
      summary: The process is alive.
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /readyz:
    get:
      summary: The server takes new rooms. 503 while it drains, is overloaded or cannot write to its database.
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      summary: Metrics in the Prometheus text format.
      responses:
        "200": {description: The metrics., content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Error"}

  /:
    get:
      summary: The browser client. `?replay=ID` opens a match's replay.
      responses:
        "200": {$ref: "#/components/responses/Page"}
        default: {$ref: "#/components/responses/Error"}
  /r/{room}:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The browser client, opened on a room. `?display` is for a wall screen.
      responses:
        "200": {$ref: "#/components/responses/Page"}
        default: {$ref: "#/components/responses/Error"}
  /t/{tournament}:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    get:
      summary: The browser client, opened on a tournament. `?display` is for a wall screen.
      responses:
        "200": {$ref: "#/components/responses/Page"}
        default: {$ref: "#/components/responses/Error"}
  /admin:
    get:
      summary: The moderation page, which asks for the admin token.
      responses:
        "200": {$ref: "#/components/responses/Page"}
        default: {$ref: "#/components/responses/Error"}
  /editor:
    get:
      summary: The arena editor.
      responses:
        "200": {$ref: "#/components/responses/Page"}
        default: {$ref: "#/components/responses/Error"}

  /v1/arenas:
    get:
      summary: Arenas and campaigns on offer, built-in ones first.
      parameters:
        - {name: q, in: query, description: Only names that contain this text., schema: {type: string}}
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [arenas, next]
                properties:
                  arenas: {type: array, items: {$ref: "#/components/schemas/ArenaListing"}}
                  next: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}
  /v1/arenas/check:
    post:
      summary: Reads an arena file without hosting it. A faulty one gets `bad_arena`.
      requestBody:
        description: The file's text, comments and all.
        content: {application/json: {schema: {$ref: "#/components/schemas/Arena"}}}
      responses:
        "200":
          description: The arena with its defaults filled in, and what looks unintended in it.
          content:
            application/json:
              schema:
                type: object
                required: [arena, warnings]
                properties:
                  arena: {$ref: "#/components/schemas/Arena"}
                  warnings: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /v1/arenas/import/haxball:
    post:
      summary: Turns a HaxBall stadium into an arena file. A file that is no stadium gets `bad_arena`, with its line.
      requestBody:
        description: The `.hbs` file as it was saved, up to 1 MiB.
        content: {application/json: {schema: {type: object}}}
      responses:
        "200":
          description: The arena without its defaults, and a sentence for each thing that was left out or changed.
          content:
            application/json:
              schema:
                type: object
                required: [arena, notes]
                properties:
                  arena: {$ref: "#/components/schemas/Arena"}
                  notes: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /v1/arenas/{name}:
    parameters:
      - {name: name, in: path, required: true, description: Percent-encoded; may hold `/`., schema: {type: string}}
    get:
      summary: A whole arena, or a campaign's first level.
      responses:
        "200":
          description: The arena with its defaults filled in.
          content: {application/json: {schema: {$ref: "#/components/schemas/Arena"}}}
        default: {$ref: "#/components/responses/Error"}

  /v1/rooms:
    get:
      summary: The listed rooms.
      security: [{}, {serverPassword: []}]
      parameters: [{$ref: "#/components/parameters/Cursor"}]
      responses:
        "200": {$ref: "#/components/responses/Rooms"}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Creates a room.
      security: [{}, {serverPassword: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [arena]
              properties:
                arena:
                  description: A name from /v1/arenas, or a whole arena.
                  oneOf: [{type: string}, {$ref: "#/components/schemas/Arena"}]
                name: {type: string}
                password: {type: string}
                bots: {type: integer, minimum: 0, description: Bots take the highest seats.}
                bot_level: {enum: [easy, medium, hard], default: medium}
                seed: {type: integer, minimum: 0}
                unlisted: {type: boolean}
                winner_stays: {type: boolean}
                rules: {$ref: "#/components/schemas/Rules"}
                level: {type: integer, minimum: 1, description: The level at which a campaign starts.}
      responses:
        "201":
          description: The room, and the key that makes whoever joins with it the host.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Room"
                  - {type: object, required: [host_key], properties: {host_key: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/rooms/{room}:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: One room. Asking wakes it if it sleeps. In a cluster, a crowded room's `url` varies.
      responses:
        "200": {$ref: "#/components/responses/Room"}
        default: {$ref: "#/components/responses/Error"}
  /v1/rooms/{room}/ws:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The room's WebSocket, with the subprotocol `carom.v1.bin`, `carom.v1.json` or none.
      responses:
        "101": {description: Upgraded. The first message must be `join`.}
        default: {$ref: "#/components/responses/Error"}
  /v1/rooms/{room}/relay:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: The WebSocket over which another server of the cluster relays the room. Anyone else gets `forbidden`.
      responses:
        "101": {description: Upgraded.}
        default: {$ref: "#/components/responses/Error"}
  /v1/quick-match:
    post:
      summary: A room in which one seat is held for a few seconds, for whoever joins next.
      security: [{}, {serverPassword: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [arena]
              properties:
                arena: {type: string}
                name: {type: string, description: The player's name. It finds an opponent of like rating.}
      responses:
        "200": {$ref: "#/components/responses/Room"}
        default: {$ref: "#/components/responses/Error"}

  /v1/matches:
    get:
      summary: Finished games, newest first.
      security: [{}, {serverPassword: []}]
      parameters:
        - {name: room, in: query, description: Default is all listed rooms., schema: {type: string}}
        - $ref: "#/components/parameters/Pass"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {$ref: "#/components/responses/Matches"}
        default: {$ref: "#/components/responses/Error"}
  /v1/my-matches:
    post:
      summary: The games that a player's key has played, newest first, unlisted and private ones too.
      security: [{}, {serverPassword: []}]
      parameters: [{$ref: "#/components/parameters/Cursor"}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [key], properties: {key: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Matches"}
        default: {$ref: "#/components/responses/Error"}
  /v1/matches/{match}/replay:
    parameters: [{name: match, in: path, required: true, schema: {type: string}}]
    get:
      summary: A match's replay file.
      security: [{}, {serverPassword: []}]
      parameters:
        - {name: compression, in: query, description: For readers without zstd., schema: {enum: [none]}}
        - $ref: "#/components/parameters/Pass"
      responses:
        "200": {description: The file., content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/replays/decompress:
    post:
      summary: A replay file without its compression, for readers without zstd. The server keeps nothing of it.
      security: [{}, {serverPassword: []}]
      requestBody: {required: true, content: {application/octet-stream: {}}}
      responses:
        "200": {description: "The file, if it is no larger than a request's body may be.", content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/pictures/{name}:
    parameters: [{name: name, in: path, required: true, schema: {type: string}}]
    get:
      summary: An arena's picture for the server's own lobby page. Its format may change with any release.
      responses:
        "200": {description: A draw list., content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Error"}
  /v1/leaderboard:
    get:
      summary: Ratings for a contest, high scores for a cooperative game; best first.
      security: [{}, {serverPassword: []}]
      parameters:
        - {name: arena, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [entries, next]
                properties:
                  entries: {type: array, items: {$ref: "#/components/schemas/LeaderboardEntry"}}
                  next: {$ref: "#/components/schemas/Cursor"}
        default: {$ref: "#/components/responses/Error"}

  /r/{room}/qr.svg:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: A QR code of the room's link.
      responses:
        "200": {$ref: "#/components/responses/QrCode"}
        default: {$ref: "#/components/responses/Error"}
  /t/{tournament}/qr.svg:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    get:
      summary: A QR code of the tournament's link.
      responses:
        "200": {$ref: "#/components/responses/QrCode"}
        default: {$ref: "#/components/responses/Error"}
  /v1/rooms/{room}/code:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: The room's short code, which now lasts another hour.
      responses:
        "200": {$ref: "#/components/responses/Code"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/code:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: The same for a tournament.
      responses:
        "200": {$ref: "#/components/responses/Code"}
        default: {$ref: "#/components/responses/Error"}
  /v1/codes/{code}:
    parameters: [{name: code, in: path, required: true, schema: {type: string}}]
    get:
      summary: What a short code stands for. Case, spaces and dashes do not matter. A miss counts as a wrong password.
      responses:
        "200": {$ref: "#/components/responses/Code"}
        default: {$ref: "#/components/responses/Error"}

  /v1/tournaments:
    post:
      summary: Creates a tournament, as tournaments.md describes. The answer has its `host_key`.
      security: [{}, {serverPassword: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name, arena, format]
              properties:
                name: {type: string}
                arena: {oneOf: [{type: string}, {$ref: "#/components/schemas/Arena"}]}
                format: {enum: [knockout, round_robin]}
                rules: {$ref: "#/components/schemas/Rules"}
                no_show_seconds: {type: integer, minimum: 1, maximum: 3600, default: 180}
      responses:
        "201": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    get:
      summary: One tournament.
      parameters:
        - name: round
          in: query
          description: Lists only this round's matches, and those that can be played now. 0 gives the latter alone.
          schema: {type: integer}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/entrants:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Enters a player, or renames the entry that the key has.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [name, key]
              properties: {name: {type: string}, key: {type: string, minLength: 16}}
      responses:
        "201": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/withdraw:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Takes the key's entrant out.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [key]
              properties: {key: {type: string, minLength: 16}}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/start:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Closes the entries and makes the draw.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [host_key]
              properties: {host_key: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/remove:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Takes an entrant out.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [host_key, name]
              properties: {host_key: {type: string}, name: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/correct:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Sets the winner of the match with that `number`.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [host_key, match, winner]
              properties: {host_key: {type: string}, match: {type: integer}, winner: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/replay:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Has a match played again.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [host_key, match]
              properties: {host_key: {type: string}, match: {type: integer}}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}
  /v1/tournaments/{tournament}/cancel:
    parameters: [{$ref: "#/components/parameters/Tournament"}]
    post:
      summary: Deletes the tournament, and answers with it as it last was.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [host_key]
              properties: {host_key: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Tournament"}
        default: {$ref: "#/components/responses/Error"}

  /v1/admin/status:
    get:
      summary: How this server is doing.
      security: [{adminToken: []}]
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/drain:
    post:
      summary: >-
        Refuses new rooms. A lone server lets its games finish; a cluster's member hands its rooms over.
        `{"draining": false}` takes new rooms again.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {draining: {type: boolean, default: true}}}
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/announce:
    post:
      summary: Shows a notice to everyone on this server, or in one room.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [text], properties: {text: {type: string}, room: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/people:
    get:
      summary: The people in this server's rooms, 100 at most.
      security: [{adminToken: []}]
      parameters: [{name: q, in: query, description: Part of a name or a whole address., schema: {type: string}}]
      responses:
        "200":
          description: Those who match, and whether there are more.
          content:
            application/json:
              schema:
                type: object
                required: [people, more]
                properties:
                  people: {type: array, items: {$ref: "#/components/schemas/Member"}}
                  more: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/names/release:
    post:
      summary: Frees a name whose key is lost. The next key to play under it gets it, with its ratings.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [name], properties: {name: {type: string}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms:
    get:
      summary: Every room that runs on this server, unlisted ones too.
      security: [{adminToken: []}]
      parameters: [{$ref: "#/components/parameters/Cursor"}]
      responses:
        "200": {$ref: "#/components/responses/Rooms"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms/{room}:
    parameters: [{$ref: "#/components/parameters/Room"}]
    get:
      summary: A room that runs on this server, and everyone in it.
      security: [{adminToken: []}]
      responses:
        "200":
          description: The room.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Room"
                  - type: object
                    required: [members, settings, sanctions]
                    properties:
                      members: {type: array, items: {$ref: "#/components/schemas/Member"}}
                      settings: {$ref: "#/components/schemas/Settings"}
                      sanctions:
                        type: array
                        items:
                          type: object
                          properties: {id: {type: integer}, name: {type: string}, kind: {enum: [mute, kick]}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Closes the room for good. Its members get `room_closed`.
      security: [{adminToken: []}]
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms/{room}/kick:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: Removes a member, and keeps them out of the room.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [id], properties: {id: {type: integer}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms/{room}/mute:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: Mutes or unmutes a member.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [id, muted], properties: {id: {type: integer}, muted: {type: boolean}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms/{room}/pardon:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: Lifts the kick or the mute with this id.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [id], properties: {id: {type: integer}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms/{room}/settings:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: Changes the settings that the body names.
      security: [{adminToken: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/rooms/{room}/ban:
    parameters: [{$ref: "#/components/parameters/Room"}]
    post:
      summary: Bans a member's key from the server, or if they have none their name at their address.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [id]
              properties:
                id: {type: integer}
                address: {type: boolean, description: Bans everyone at their address too.}
                reason: {type: string}
                seconds: {type: integer, minimum: 1, description: Default is for ever.}
      responses:
        "201": {$ref: "#/components/responses/Ban"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/bans:
    get:
      summary: The bans in force.
      security: [{adminToken: []}]
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [bans]
                properties: {bans: {type: array, items: {$ref: "#/components/schemas/Ban"}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Bans an address (IPv6 by its /64), and removes whoever is connected from it.
      security: [{adminToken: []}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [address]
              properties:
                address: {type: string}
                reason: {type: string}
                seconds: {type: integer, minimum: 1, description: Default is for ever.}
      responses:
        "201": {$ref: "#/components/responses/Ban"}
        default: {$ref: "#/components/responses/Error"}
  /v1/admin/bans/{ban}:
    parameters: [{name: ban, in: path, required: true, schema: {type: string}}]
    delete:
      summary: Lifts a ban.
      security: [{adminToken: []}]
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Error"}

components:
  securitySchemes:
    serverPassword: {type: http, scheme: bearer, description: "`--server-password`, needed only where it is set."}
    adminToken: {type: http, scheme: bearer, description: "`--admin-token`. Without the flag these routes refuse everyone."}

  parameters:
    Room: {name: room, in: path, required: true, schema: {type: string}}
    Tournament: {name: tournament, in: path, required: true, schema: {type: string}}
    Pass: {name: pass, in: query, description: Needed for games behind a room's password., schema: {type: string}}
    Cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}

  responses:
    Ok:
      description: Done.
      content:
        application/json:
          schema: {type: object, required: [status], properties: {status: {const: ok}}}
    Error:
      description: >-
        400 `bad_message`, `bad_name`, `bad_arena`; 401 `bad_password` (a missing or wrong server password),
        `forbidden` (a missing or wrong admin token); 403 `forbidden`, `banned`; 404 `not_found`; 405 and 408
        `bad_message`; 409 `room_full`; 413 and 431 `too_large`; 429 `rate_limited`; 503 `unavailable`.
      content:
        application/json:
          schema:
            type: object
            required: [code, message]
            properties: {code: {type: string}, message: {type: string}}
    Page:
      description: A page.
      content: {text/html: {}}
    Room:
      description: The room.
      content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
    QrCode:
      description: Black on white.
      content: {image/svg+xml: {}}
    Code:
      description: A short code, and the id of its room or its tournament.
      content:
        application/json:
          schema:
            type: object
            required: [code, seconds, link]
            properties:
              code: {type: string}
              seconds: {type: integer, description: Until it expires.}
              link: {type: string}
              room: {type: string}
              tournament: {type: string}
    Tournament:
      description: The tournament.
      content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
    Rooms:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [rooms, next]
            properties:
              rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}
              next: {$ref: "#/components/schemas/Cursor"}
              notices:
                description: What the server has to tell everybody, such as that it is draining. Absent if nothing.
                type: array
                items: {type: string}
    Matches:
      description: One page.
      content:
        application/json:
          schema:
            type: object
            required: [matches, next]
            properties:
              matches: {type: array, items: {$ref: "#/components/schemas/Match"}}
              next: {$ref: "#/components/schemas/Cursor"}
    Ban:
      description: The ban.
      content: {application/json: {schema: {$ref: "#/components/schemas/Ban"}}}
    Status:
      description: The server's state.
      content:
        application/json:
          schema:
            type: object
            required: [version, draining, rooms, connections, load]
            properties:
              version: {type: string}
              draining: {type: boolean}
              rooms: {type: integer, description: Rooms that run on this server.}
              connections: {type: integer, description: Open WebSockets.}
              load: {type: number, description: "The share of its time that the least busy room thread works, 0 to 1."}

  schemas:
    Cursor: {type: [string, "null"], description: Null on the last page.}
    Arena:
      description: An arena file, as arenas.md describes it.
      type: object
      required: [format, width, height]
    ArenaListing:
      type: object
      required: [name, mode, seats, levels]
      properties:
        name: {type: string}
        mode: {type: string}
        seats: {type: integer}
        levels: {type: integer, description: More than 1 for a campaign.}
        title: {type: string}
        rules: {$ref: "#/components/schemas/Rules"}
    Rules:
      description: They override the arena's. A game whose rules are changed is recorded and not ranked.
      type: object
      properties:
        points_to_win: {type: integer, minimum: 1, description: In a contest.}
        seconds: {type: integer, minimum: 0, maximum: 3600, description: 0 is no clock.}
        lives: {type: integer, minimum: 1, description: In a cooperative game.}
    Room:
      type: object
      required: [id, name, arena, mode, phase, players, seats, spectators, locked, url, link]
      properties:
        id: {type: string}
        name: {type: string}
        arena: {type: string}
        mode: {type: string}
        phase: {enum: [waiting, countdown, playing, paused, finished]}
        players: {type: integer}
        seats: {type: integer}
        spectators: {type: integer}
        locked: {type: boolean, description: Joining needs a password.}
        names: {type: array, items: {type: string}, description: The first four players. Absent with a password.}
        url: {type: string, description: The room's WebSocket.}
        link: {type: string, description: The invitation.}
        tournament: {type: string, description: The id of the tournament whose match it is.}
    Tournament:
      type: object
      required: [id, name, link, arena, state, format, no_show_seconds, entrants, matches, standings, winner]
      properties:
        id: {type: string}
        name: {type: string}
        link: {type: string}
        arena: {type: string}
        state: {enum: [open, running, finished]}
        format: {enum: [knockout, round_robin]}
        no_show_seconds: {type: integer}
        entrants:
          description: In order of seeding, once it has started.
          type: array
          items: {type: object, required: [name], properties: {name: {type: string}, removed: {type: boolean}}}
        matches:
          description: By round. A bye is not a match.
          type: array
          items:
            type: object
            required: [number, round, players, room, winner]
            properties:
              number: {type: integer}
              round: {type: integer}
              players: {type: array, items: {type: string}, description: Those who are known so far.}
              room:
                description: Set while the match can be played. Only its entrants' keys get a seat.
                oneOf: [{$ref: "#/components/schemas/Room"}, {type: "null"}]
              winner: {type: [string, "null"]}
              next: {type: integer, description: The number of the match that the winner goes on to.}
              decided: {enum: [played, forfeit, organiser], description: Absent until it is over.}
              scores: {type: array, items: {type: integer}}
              match: {type: string, description: "The game's id, for its replay."}
              seconds_left: {type: integer, description: Until a player who is not ready forfeits.}
        standings:
          description: Of a round robin, best first.
          type: array
          items: {type: object, required: [name, played, wins, points_for, points_against]}
        winner: {type: [string, "null"]}
        host_key: {type: string}
    Match:
      type: object
      required: [id, room, arena, players, finished_at, outcome, winner, rated, replay]
      properties:
        id: {type: string}
        room: {type: string}
        arena: {type: string}
        players:
          type: array
          items:
            type: object
            required: [name, score]
            properties:
              name: {type: string}
              score: {type: integer}
              team: {type: integer, description: In a team game.}
              left: {type: boolean, description: They left before the end.}
        finished_at: {type: integer, description: Seconds since 1970.}
        outcome: {type: string}
        winner: {type: [string, "null"], description: Null in a team game.}
        team_scores: {type: array, items: {type: integer}, description: By team. Own goals count here and for no player.}
        winning_team: {type: integer}
        headline: {type: string, description: 'How it ended, in words: "Ann and Bo won 3–2 at football".'}
        pass: {type: string, description: Opens the replay of a game behind a password.}
        rated: {type: boolean}
        replay: {type: boolean, description: The replay is still kept.}
    LeaderboardEntry:
      type: object
      required: [name]
      properties:
        name: {type: string}
        rating: {type: number}
        deviation: {type: number}
        games: {type: integer}
        score: {type: integer}
    Member:
      type: object
      required: [room, room_name, id, name, seat, connected, bot, muted, address, has_key]
      properties:
        room: {type: string}
        room_name: {type: string}
        has_key: {type: boolean}
        id: {type: integer}
        name: {type: string}
        seat: {type: [integer, "null"], description: Null for a spectator.}
        connected: {type: boolean}
        bot: {type: boolean}
        muted: {type: boolean}
        address: {type: string, description: Empty for a bot or if unknown.}
    Settings:
      type: object
      properties:
        chat: {type: boolean}
        spawn: {type: boolean}
        winner_stays: {type: boolean}
        locked: {type: boolean, description: Nobody new may come in.}
        name: {type: string, writeOnly: true}
    Ban:
      type: object
      required: [id, address, name, reason, expires_at]
      properties:
        id: {type: string}
        address: {type: [string, "null"], description: Null unless the ban covers everyone there.}
        name: {type: string, description: The banned member's name; empty if only an address was given.}
        reason: {type: string}
        expires_at: {type: [integer, "null"], description: Seconds since 1970; null is never.}
