// What staff did, newest first.
import { call } from "./api.js";
import { badge, h, link, show, table, when } from "./dom.js";

const tones = { ban: "bad", "remove score": "warn", kick: "warn", mute: "warn", unmute: "good", "start maintenance": "warn", unban: "good", "end maintenance": "good" };

export function auditTable({ records = [], older }, account) {
  return [
    table(["When", "Staff", "Action", "Account", "Detail", "From"], records.map((record) => [
      when(record.at), h("bdi", record.staff), badge(record.action, tones[record.action]),
      record.target_id ? link(record.target_name, "account", record.target_id) : h("span.muted", "everyone"),
      record.detail, h("code", record.address),
    ]), "Nothing yet."),
    older > 0 && h("p.empty", link("Older records", "audit", older, account)),
  ];
}

export function auditPage(page, load, before = 0, account = 0) {
  load(async () => {
    const audit = await call("audit", { before: Number(before), account: Number(account) });
    show(page, h("div.title", h("h1", "Audit")), h("section.card", auditTable(audit, account)));
  });
}
