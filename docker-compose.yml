# The whole stack: docker compose up. Every variable is optional; see docs/operate/compose.md.

x-tickhall: &tickhall
  build:
    context: .
    args:
      GO_IMAGE: ${TICKHALL_GO_IMAGE:-golang:1.26-bookworm}
      RUNTIME_IMAGE: ${TICKHALL_RUNTIME_IMAGE:-debian:bookworm-slim}
      PACKAGE: ${TICKHALL_PACKAGE:-./cmd/tickhall}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-health: &health
  interval: 3s
  timeout: 10s
  retries: 5
  start_period: 2m

services:
  # Makes the secrets on first start, and copies each into the volume of the role that needs it.
  keys:
    <<: *tickhall
    network_mode: none
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        /usr/local/bin/tickhall keys /secrets --shared --database-host postgres:5432
        cp -u /secrets/gateway-key /shares/gateway/
        cp -u /secrets/gameserver-key /shares/gameserver/
        cp -u /secrets/host-key /shares/host/
        cp -u /secrets/database-password /shares/postgres/
    volumes:
      - secrets:/secrets
      - gateway-secrets:/shares/gateway
      - gameserver-secrets:/shares/gameserver
      - host-secrets:/shares/host
      - postgres-secrets:/shares/postgres

  postgres:
    image: ${TICKHALL_POSTGRES_IMAGE:-postgres:17-bookworm}
    user: postgres
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: tickhall
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - postgres-secrets:/secrets:ro
      - database:/var/lib/postgresql/data
    networks: [database]
    healthcheck:
      <<: *health
      # Over TCP, since on first start the image runs a passing server on its Unix socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tickhall]
    depends_on:
      keys: {condition: service_completed_successfully}

  migrate:
    <<: *tickhall
    command: [migrate, up]
    environment:
      TICKHALL_DATABASE_URL_FILE: /secrets/database-url
    volumes: ["secrets:/secrets:ro"]
    networks: [database]
    depends_on:
      postgres: {condition: service_healthy}

  authserver:
    <<: *tickhall
    command: [authserver, --listen, ":1911"]
    restart: unless-stopped
    environment:
      TICKHALL_DATABASE_URL_FILE: /secrets/database-url
      TICKHALL_GATEWAY_KEY_FILE: /secrets/gateway-key
      TICKHALL_GAMESERVER_KEY_FILE: /secrets/gameserver-key
      TICKHALL_HOST_KEY_FILE: /secrets/host-key
    volumes: ["secrets:/secrets:ro"]
    networks: [default, database]
    healthcheck:
      <<: *health
      test: [CMD, /usr/local/bin/tickhall, health, "http://127.0.0.1:1911/readyz"]
    depends_on:
      migrate: {condition: service_completed_successfully}

  gameserver:
    <<: *tickhall
    command: [gameserver, --listen, ":1909", --authserver, "http://authserver:1911", --levels, /levels]
    restart: unless-stopped
    # A match may go on for --drain-timeout (5m), and then its players are saved.
    stop_grace_period: 6m
    environment:
      TICKHALL_GAMESERVER_KEY_FILE: /secrets/gameserver-key
    volumes:
      - gameserver-secrets:/secrets:ro
      - ${TICKHALL_LEVELS:-./levels}:/levels:ro
    healthcheck:
      <<: *health
      test: [CMD, /usr/local/bin/tickhall, health, "http://127.0.0.1:1909/readyz"]
    depends_on:
      authserver: {condition: service_healthy}

  gateway:
    <<: *tickhall
    command: [gateway, --listen, ":1910", --authserver, "http://authserver:1911"]
    restart: unless-stopped
    environment:
      TICKHALL_GATEWAY_KEY_FILE: /secrets/gateway-key
    volumes: ["gateway-secrets:/secrets:ro"]
    ports: ["${TICKHALL_PUBLISH:-1910}:1910"]
    healthcheck:
      <<: *health
      test: [CMD, /usr/local/bin/tickhall, health, "http://127.0.0.1:1910/readyz"]
    depends_on:
      authserver: {condition: service_healthy}

networks:
  default:
  database: {internal: true}

volumes:
  database:
  secrets:
  gateway-secrets:
  gameserver-secrets:
  host-secrets:
  postgres-secrets:
