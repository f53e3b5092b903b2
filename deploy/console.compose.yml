# Adds the admin console to docker-compose.yml, on this machine's loopback only. See docs/operate/compose.md.
services:
  authserver:
    environment:
      TICKHALL_ADMIN_LISTEN: ":1912"
    ports: ["127.0.0.1:${TICKHALL_CONSOLE_PORT-1912}:1912"]
