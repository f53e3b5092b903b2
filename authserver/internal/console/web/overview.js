// Servers and their rooms.
import { call } from "./api.js";
import { badge, card, count, h, link, show, table, update, when } from "./dom.js";
import { announce, endMaintenance, startMaintenance } from "./forms.js";
import { tickGraph } from "./graph.js";
import { roomBadges } from "./room.js";

function health(server) {
  if (server.silent) return badge("silent", "bad");
  return server.draining ? badge("draining", "warn") : badge("running", "good");
}

function serverCard(server) {
  return card([link(server.id, "servers", server.id), health(server)],
    h("p.muted", `${count(server.players, "player")} in ${count(server.rooms, "room")} · since ${when(server.started_at)}`),
    server.view && tickGraph(server.view.live_map),
    h("p.muted.small", server.address));
}

function roomTable(rooms) {
  return table(["Level", "Players", "Server", "Room", ""], rooms.map((room) => [
    link(room.name, "room", room.server, room.id), `${room.players}${room.capacity ? ` / ${room.capacity}` : ""}`,
    link(room.server, "servers", room.server), h("code", room.id), roomBadges(room),
  ]), "No room is running. One starts when a player joins.");
}

export function overviewPage(page, load, server = "") {
  const body = h("div.page");
  const [start, end] = [startMaintenance(), endMaintenance()];
  start.hidden = end.hidden = true;
  show(page, h("div.title", h("h1", server ? `Server ${server}` : "Servers"), announce(), start, end), body);
  load(async () => {
    const { servers = [], rooms = [], maintenance } = await call("overview", { server });
    const sum = (key) => servers.reduce((total, each) => total + each[key], 0);
    const totals = [["Players", sum("players")], ["Rooms", sum("rooms")], ["Game servers", servers.length]];
    start.hidden = Boolean(maintenance);
    end.hidden = !maintenance;
    update(body,
      maintenance && h("p.banner", h("strong", "Maintenance: "), h("bdi", maintenance.message),
        maintenance.closes_at && ` · players leave at ${when(maintenance.closes_at)}`),
      h("div.totals", totals.map(([name, value]) => h("div.card", h("span.muted", name), h("strong", value.toLocaleString())))),
      h("div.servers", servers.map(serverCard)),
      card(rooms.length && rooms.length < sum("rooms") ? `The ${rooms.length} fullest rooms` : "Rooms", roomTable(rooms)));
  }, 1000);
}
