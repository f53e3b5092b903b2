// An account's characters, and mending their saves.
import { badge, count, h, when } from "./dom.js";
import { action, field } from "./forms.js";
import { input, mendingFields, mendingOf } from "./mending.js";
import { deliver, waitingDeliveries } from "./records.js";

const otherChanges = [["level", "Return to another level"], ["reset", "Empty the whole save"]];

const mend = ({ id, name }) => action("mend_save", "Mend", {
  title: `Mend the save of ${name}`, id: `mend_save_${id}`, note: "They must be in no room. The audit keeps what was there before.",
  fields: () => mendingFields("Path among the parts", "stats.gold", otherChanges), args: (typed) => ({ character: id, ...mendingOf(typed) }),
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
