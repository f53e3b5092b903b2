ARG GO_IMAGE=golang:1.26-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
# A game with rules of its own names its main package here.
ARG PACKAGE=./cmd/tickhall
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /tickhall "${PACKAGE}"
# A game with room scripts puts Godot's Linux binary next to this file, named godot.
RUN mkdir /engine && if [ -f godot ]; then install -m 755 godot /engine/; fi

FROM ${RUNTIME_IMAGE}
# A new volume takes the owner of the folder that it is mounted on.
RUN install -d -o 10001 -g 10001 /data /secrets /shares/gateway /shares/gameserver /shares/host /shares/postgres
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /engine/ /usr/local/bin/
COPY --from=build /tickhall /usr/local/bin/
USER 10001:10001
WORKDIR /data
EXPOSE 1910
ENTRYPOINT ["/usr/local/bin/tickhall"]
CMD ["serve", "--listen", ":1910", "--data", "/data"]
