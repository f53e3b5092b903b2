# The dedicated host as one more service. From the repository's root:
#   docker compose -f docker-compose.yml -f examples/rpc_arena/compose.yml up
services:
  arena-host:
    build:
      context: .
      dockerfile: examples/rpc_arena/Dockerfile
      args:
        RUNTIME_IMAGE: ${TICKHALL_RUNTIME_IMAGE:-debian:bookworm-slim}
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    environment:
      TICKHALL_URL: ws://gateway:1910
      TICKHALL_HOST_KEY_FILE: /secrets/host-key
    volumes: ["host-secrets:/secrets:ro"]
    depends_on:
      gateway: {condition: service_healthy}
