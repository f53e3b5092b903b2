// Finding an account, and reading it and its save.
import { call } from "./api.js";
import { auditTable } from "./audit.js";
import { characterCard } from "./characters.js";
import { badge, card, h, link, route, show, table, when } from "./dom.js";
import { ban, choice, form, kick, unban } from "./forms.js";
import { mute, muteBanner, reportTable, unmute } from "./reports.js";

const badges = (account) => [account.staff && badge("staff", "good"), account.guest && badge("guest"), account.ban && badge("banned", "bad")];
const facts = (pairs) => h("dl", pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]));

export function accountsPage(page, load, text = "", only = "") {
  const results = h("div");
  const filter = choice("only", [["", "All"], ["staff", "Staff"], ["banned", "Banned"], ["guests", "Guests"]]);
  filter.value = only;
  show(page, h("div.title", h("h1", "Accounts")), h("section.card.search",
    form(async (typed) => location.assign(route("accounts", typed.text, typed.only)),
      h("input", { name: "text", type: "search", value: text, "aria-label": "Search", placeholder: "Part of an account's or a character's name or of an e-mail address, or id:42" }),
      filter, h("button.primary", { type: "submit" }, "Find")),
    results));
  load(async () => {
    const { accounts = [], more } = await call("accounts", { text, only });
    show(results,
      table(["Name", "Id", "E-mail", "Last seen", ""], accounts.map((account) => [
        link(account.name, "account", account.id), account.id, account.email, when(account.seen_at), badges(account),
      ]), "No account matches."),
      more && h("p.empty", "There are more. Type more of the name."));
  });
}

export function accountPage(page, load, id) {
  load(async () => {
    const wanted = { account: Number(id) };
    const [{ account, server, room, characters }, audit] = await Promise.all([call("account", wanted), call("audit", wanted)]);
    const reports = await call("reports", { ...wanted, closed: true });
    show(page,
      h("div.title", h("h1", h("bdi", account.name), " ", badges(account)), room && kick(account),
        reports.mute ? unmute(account) : mute(account), account.ban ? unban(account) : ban(account)),
      account.ban && h("p.banner", h("strong", account.ban.until ? `Banned until ${when(account.ban.until)}: ` : "Banned for good: "), account.ban.reason),
      reports.mute && muteBanner(reports.mute),
      h("div.columns",
        h("div.page", characters.map(characterCard)),
        card("Account", facts([
          ["Id", account.id], ["Playing", room ? link(`in a room on ${server}`, "room", server, room) : "no"],
          ["E-mail", account.email], ["Password", account.password], ["Made", when(account.created_at)], ["Last seen", when(account.seen_at)],
          ["Imported", account.imported && h("code", JSON.stringify(account.imported))]]))),
      reports.reports && card("Reports about this account", reportTable(reports, id, "closed")),
      card("What staff did to this account", auditTable(audit, id)));
  });
}
