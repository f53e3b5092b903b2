# A very loaded machine can starve a room for longer than it may hang.
services:
  gameserver:
    environment:
      TICKHALL_STUCK_TIMEOUT: 1m
