# The dedicated host. Build it from the repository's root, which holds the add-on.
ARG RUNTIME_IMAGE=debian:bookworm-slim
FROM ${RUNTIME_IMAGE}
# Put Godot's Linux binary next to this file first, named godot.
COPY examples/rpc_arena/godot /usr/local/bin/godot
COPY --chown=10001:10001 examples/rpc_arena/*.gd examples/rpc_arena/*.tscn examples/rpc_arena/project.godot /game/
COPY --chown=10001:10001 godot-client/addons /game/addons
USER 10001:10001
ENV HOME=/tmp
RUN godot --headless --path /game --import
CMD ["godot", "--headless", "--path", "/game", "res://dedicated.tscn"]
