# On a very loaded machine, making a level's scene can take longer than a room may hang.
services:
  gameserver:
    environment:
      TICKHALL_STUCK_TIMEOUT: 1m
