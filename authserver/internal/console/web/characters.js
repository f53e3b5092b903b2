// An account's characters, and mending their saves.
import { badge, count, h, when } from "./dom.js";
import { action, choice, field } from "./forms.js";
import { deliver, waitingDeliveries } from "./records.js";

const input = (name, placeholder) => h("input", { name, placeholder, autocomplete: "off", spellcheck: "false" });

// Only the fields of the chosen change are shown, and sent.
function changeFields() {
  const path = field("Path among the parts", input("path", "stats.gold"));
  const to = field("New value, as in GDScript", input("to", '100, "text" or [1, 2]'));
  const level = field("Level", input("level", "town"));
  const needs = { set: [path, to], remove: [path], level: [level], reset: [] };
  const change = choice("change", [["set", "Set a value"], ["remove", "Remove a value"], ["level", "Return to another level"], ["reset", "Empty the whole save"]]);
  const fields = h("div.page", needs.set);
  change.addEventListener("change", () => fields.replaceChildren(...needs[change.value]));
  return [field("Change", change), fields];
}

const mend = ({ id, name }) => action("mend_save", "Mend", {
  title: `Mend the save of ${name}`, id: `mend_save_${id}`, note: "They must be in no room. The audit keeps what was there before.", fields: changeFields,
  args: ({ change, path, to, level }) => ({ character: id, path, to, level, remove: change === "remove", reset: change === "reset" }),
});

const rename = ({ id, name }) => action("rename_character", "Rename", {
  title: `Rename ${name}`, id: `rename_character_${id}`, note: "Rooms show the name from their next join.",
  fields: () => field("New name", input("name", "")), args: (typed) => ({ character: id, name: typed.name }),
});

export const characterCard = (character, _index, all) => h("section.card",
  h("div.title", h("h2", h("bdi", character.name), " ", all.length > 1 && character.chosen && badge("chosen", "good")),
    character.id !== character.account && rename(character), character.save && mend(character), deliver(character)),
  h("p.muted", [
    `Character ${character.id}`, character.save && `saved ${when(character.saved_at)}, ${count(character.bytes, "byte")}`,
    character.level && `returns to ${character.level}`,
  ].filter(Boolean).join(" · ")),
  character.save ? h("pre", character.save) : h("p.empty", "This character has no save yet."),
  waitingDeliveries(character));
