// Finding a guild, and mending its name and roles.
import { call } from "./api.js";
import { badge, card, count, h, link, route, show, table } from "./dom.js";
import { action, choice, field, form } from "./forms.js";

export function guildsPage(page, load, text = "") {
  const results = h("div");
  show(page, h("div.title", h("h1", "Guilds")), h("section.card.search",
    form(async (typed) => location.assign(route("guilds", typed.text)),
      h("input", { name: "text", type: "search", value: text, "aria-label": "Search", placeholder: "Part of a name" }),
      h("button.primary", { type: "submit" }, "Find")),
    results));
  load(async () => {
    const { guilds = [], more } = await call("guilds", { text });
    show(results,
      table(["Name", "Id", "Members"], guilds.map((guild) => [link(guild.name, "guild", guild.id), guild.id, guild.size]), "No guild matches."),
      more && h("p.empty", "There are more. Type more of the name."));
  });
}

const rename = ({ id, name }) => action("rename_guild", "Rename", {
  title: `Rename ${name}`, note: "Its id stays, and so does what your rules keep under it.",
  fields: () => field("New name", h("input", { name: "name", required: "", autocomplete: "off" })), args: (typed) => ({ guild: id, name: typed.name }),
});

const disband = ({ id, name }) => action("disband_guild", "Disband", {
  title: `Disband ${name}`, tone: "danger", note: "Its members lose the guild and its chat for good.", args: () => ({ guild: id }),
});

const setRole = (guild, { character, name }) => action("set_guild_role", "Set role", {
  title: `Set the role of ${name}`, id: `set_guild_role_${character}`, note: "A guild may have several owners.",
  fields: () => field("Role", choice("role", [["owner", "Owner"], ["officer", "Officer"], ["member", "Member"]])),
  args: ({ role }) => ({ guild: guild.id, character, role }),
});

export function guildPage(page, load, id) {
  load(async () => {
    const guild = await call("guild", { guild: Number(id) });
    show(page,
      h("div.title", h("h1", h("bdi", guild.name), " ", h("span.muted", `guild ${guild.id}`)), rename(guild), disband(guild)),
      card(count(guild.members.length, "member"), table(["Name", "Role", ""], guild.members.map((member) => [
        link(member.name, "account", member.account), badge(member.role, member.role === "member" ? "plain" : "good"), h("div.buttons", setRole(guild, member)),
      ]))));
  });
}
