// One room: its map, its players and its tick time.
import { call } from "./api.js";
import { badge, card, count, h, link, show, table, update } from "./dom.js";
import { tickGraph } from "./graph.js";
import { RoomMap } from "./map.js";

const STALE_SECONDS = 3;

export const roomBadges = (room) => [
  room.private && badge("private"), room.locked && badge("locked", "warn"), room.dedicated && badge("dedicated host"),
  room.code && badge(`code ${room.code}`), room.game_version && badge(`version ${room.game_version}`),
];

function latency(micros) {
  const ms = Math.round(micros / 1000);
  return badge(`${ms} ms`, ms < 60 ? "good" : ms < 150 ? "warn" : "bad");
}

export function roomPage(page, load, server, id) {
  const map = new RoomMap();
  const [title, side, legend] = [h("div.title"), h("div.page"), h("figcaption")];
  const mapCard = card("Map", h("figure", map.node, legend));
  let outlineID = "", omittedShapes = 0;
  show(page, title, h("div.columns", mapCard, side));
  load(async () => {
    const { room, live_map: liveMap, age, outline, outline_id } = await call("room", { server, room: id, outline_id: outlineID });
    if (outline) {
      map.setOutline(outline);
      [outlineID, omittedShapes] = [outline_id, outline.omitted ?? 0];
    }
    const markers = liveMap?.markers ?? [];
    const players = markers.filter((marker) => marker.account).sort((a, b) => a.name.localeCompare(b.name));
    const relayed = room.level === "relay";
    const omitted = omittedShapes + (liveMap?.omitted ?? 0);
    map.setMarkers(relayed ? [] : markers);
    update(title, h("h1", h("bdi", room.name), " ", h("span.muted", "on ", link(server, "servers", server))), roomBadges(room),
      liveMap && age < STALE_SECONDS ? badge("live", "good") : badge("waiting for the server", "warn"));
    update(legend, relayed ? "Only the host of a relay room knows where things are." : [
      h("span.key.mean", count(players.length, "player")), h("span.key.other", count(markers.length - players.length, "other")),
      h("span.key.gate", "named walls"), omitted > 0 && h("span", `${count(omitted, "thing")} not drawn`),
      h("span.hint", "Drag, scroll, or double-click to fit")]);
    update(side, card("Tick time", tickGraph(liveMap)),
      card("Players", table(["Name", "Latency, one way"],
        players.map((player) => [link(player.name, "account", player.account), latency(player.latency)]), "Nobody is here.")));
  }, 250);
}
