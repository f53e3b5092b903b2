// The frame around every page: the login, the menu and the routes.
import { accountPage, accountsPage } from "./accounts.js";
import { call, session, setSession } from "./api.js";
import { auditPage } from "./audit.js";
import { boardPage, boardsPage } from "./boards.js";
import { h, show } from "./dom.js";
import { field, form } from "./forms.js";
import { guildPage, guildsPage } from "./guilds.js";
import { overviewPage } from "./overview.js";
import { recordPage, recordsPage } from "./records.js";
import { reportsPage } from "./reports.js";
import { roomPage } from "./room.js";

const pages = new Map([
  ["boards", ["boards", boardsPage]], ["board", ["boards", boardPage]],
  ["servers", ["servers", overviewPage]], ["room", ["servers", roomPage]],
  ["records", ["records", recordsPage]], ["record", ["records", recordPage]],
  ["accounts", ["accounts", accountsPage]], ["account", ["accounts", accountPage]], ["audit", ["audit", auditPage]],
  ["guilds", ["guilds", guildsPage]], ["guild", ["guilds", guildPage]], ["reports", ["reports", reportsPage]],
]);
const menu = [["servers", "Servers"], ["accounts", "Accounts"], ["records", "Records"], ["boards", "Leaderboards"], ["guilds", "Guilds"], ["reports", "Reports"], ["audit", "Audit"]];
const brand = () => h("div.brand", h("img", { src: "icon.svg", alt: "" }), "Tickhall");

function loginPage() {
  return h("div.login", brand(), h("section.card", form(
    async (typed) => setSession(await call("login", typed)),
    h("h2", "Log in as staff"),
    field("Name", h("input", { name: "username", autocomplete: "username", required: "", autofocus: "" })),
    field("Password", h("input", { name: "password", type: "password", autocomplete: "current-password", required: "" })),
    h("button.primary", { type: "submit" }, "Log in"))));
}

function draw(event) {
  if (!session()) return show(document.body, loginPage());
  const [name, ...parts] = location.hash.slice(1).split("/").map(decodeURIComponent);
  const [section, page] = pages.get(name) ?? pages.get("servers");
  const problem = h("p.problem", { role: "alert" });
  const report = (error) => show(problem, error.message);
  const content = h("div.page");

  // load runs a page's fetch once, or again after each pause while the page is in view.
  async function load(fetchAndDraw, pause) {
    do {
      if (!pause || !document.hidden) await fetchAndDraw().then(() => show(problem), report);
      await new Promise((resolve) => setTimeout(resolve, pause));
    } while (pause && content.isConnected);
  }

  show(document.body,
    h("header", brand(),
      h("nav", menu.map(([to, text]) => h("a", { href: `#${to}`, "aria-current": to === section }, text))),
      h("bdi.muted", session().name),
      h("button", { id: "logout", onclick: () => call("logout").then(() => setSession(null), report) }, "Log out")),
    h("main", problem, content),
    event?.detail && h("p.toast", { role: "status" }, event.detail));
  page(content, load, ...parts);
}

addEventListener("hashchange", draw);
addEventListener("redraw", draw);
draw();
