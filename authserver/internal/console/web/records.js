// Records and counters, and a character's deliveries.
import { call } from "./api.js";
import { badge, card, count, h, link, route, show, table, when } from "./dom.js";
import { action, field, form } from "./forms.js";
import { mendingFields, mendingOf } from "./mending.js";

export function recordsPage(page, load, prefix = "", recordsAfter = "", countersAfter = "") {
  const results = h("div.columns");
  show(page, h("div.title", h("h1", "Records")),
    h("section.card.search", form(async (typed) => location.assign(route("records", typed.prefix)),
      h("input", { name: "prefix", type: "search", value: prefix, "aria-label": "Start of a key", placeholder: "The start of a key, such as guilds/" }),
      h("button.primary", { type: "submit" }, "Find"))),
    results);
  load(async () => {
    const [records, counters] = await Promise.all([call("records", { prefix, after: recordsAfter }), call("counters", { prefix, after: countersAfter })]);
    show(results,
      card("Records",
        table(["Key", "Version", "Size", ""], records.items.map((record) => [
          link(record.key, "record", record.key), record.version, count(record.bytes, "byte"), record.public && badge("public", "good"),
        ]), "No record matches."),
        records.next && h("p.empty", link("More records", "records", prefix, records.next, countersAfter))),
      card("Counters",
        table(["Key", "Value"], counters.items.map((counter) => [h("bdi", counter.key), BigInt(counter.value).toLocaleString()]), "No counter matches."),
        counters.next && h("p.empty", link("More counters", "records", prefix, recordsAfter, counters.next))));
  });
}

const mend = (key) => action("mend_record", "Mend", {
  title: `Mend ${key}`, note: "A keyed room must be closed. The audit keeps what was there before.",
  fields: () => mendingFields("Path", "crops[2]", [["reset", "Delete the whole record"]]), args: (typed) => ({ key, ...mendingOf(typed) }),
});

export function recordPage(page, load, key) {
  load(async () => {
    const record = await call("record", { key });
    show(page, h("div.title", h("h1", h("bdi", key), " ", record.public && badge("public", "good")), mend(key)),
      h("section.card", h("p.muted", `Version ${record.version} · ${count(record.bytes, "byte")}`), h("pre", record.value)));
  });
}

export const deliver = ({ id, name }) => action("deliver", "Deliver", {
  title: `Send a delivery to ${name}`, id: `deliver_${id}`, note: "The game's rules take it once, now or when they next play. It cannot be taken back.",
  fields: () => field("A Dictionary, as in GDScript", h("textarea", { name: "value", rows: 3, required: "", spellcheck: "false", placeholder: '{"gold": 100}' })),
  args: (typed) => ({ character: id, value: typed.value }),
});

// waitingDeliveries fills itself, and stays empty if none waits.
export function waitingDeliveries({ id }) {
  const node = h("div");
  call("deliveries", { character: id }).then((waiting) => waiting.oldest && show(node,
    h("p.muted", `Deliveries that wait: ${waiting.count.toLocaleString()}`),
    table(["Sent", "From", "Value"], waiting.oldest.map((delivery) => [
      when(delivery.sent_at), delivery.returned ? badge(`came back: ${delivery.returned}`, "warn") : h("bdi", delivery.sender_name ?? "the game"), h("code", delivery.value),
    ]))), (error) => show(node, h("p.problem", error.message)));
  return node;
}
