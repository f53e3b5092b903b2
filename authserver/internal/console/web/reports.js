// The chat lines that players have reported, and muting.
import { call } from "./api.js";
import { badge, h, link, show, table, when } from "./dom.js";
import { action, lengthField } from "./forms.js";

export const mute = ({ id, name }, button = "mute") => action("mute", "Mute", {
  title: `Mute ${name}`, id: button, tone: "danger", account: id, text: "Reason, shown to the player", minutes: lengthField(),
  note: "They can play on, but no character of theirs can chat. The reports about them are closed.",
});

export const unmute = ({ id, name }) => action("unmute", "Unmute", { title: `Unmute ${name}`, account: id, note: "They may chat again." });

export const muteBanner = ({ until, reason }) => h("p.banner", h("strong", until ? `Muted until ${when(until)}: ` : "Muted for good: "), reason);

const close = ({ id }) => action("close_report", "Close", {
  title: "Close the report", id: `close_report_${id}`, note: "Every report of this line leaves the list. The account's page keeps them.", args: () => ({ report: id }),
});

export function reportTable({ reports = [], older }, account = 0, closed = "") {
  return [
    table(["When", "Sent by", "Channel", "Line", "Reported by", "Their reason", ""], reports.map((report) => [
      when(report.at), link(report.sender_name, "account", report.sender), h("bdi", report.channel), h("bdi", report.text),
      link(report.reporter_name, "account", report.reporter), h("bdi.muted", report.reason),
      h("div.buttons", report.closed ? badge("closed") : [mute({ id: report.sender, name: report.sender_name }, `mute_${report.id}`), close(report)]),
    ]), "No reports."),
    older > 0 && h("p.empty", link("Older reports", "reports", older, account, closed)),
  ];
}

export function reportsPage(page, load, before = 0, account = 0, closed = "") {
  load(async () => {
    const reports = await call("reports", { before: Number(before), account: Number(account), closed: closed !== "" });
    show(page,
      h("div.title", h("h1", "Reports"), closed ? link("Only open ones", "reports", 0, account) : link("With closed ones", "reports", 0, account, "closed")),
      h("section.card", reportTable(reports, account, closed)));
  });
}
