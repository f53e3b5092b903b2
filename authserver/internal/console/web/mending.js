// The form by which a character's save or a record is mended.
import { h } from "./dom.js";
import { choice, field } from "./forms.js";

export const input = (name, placeholder) => h("input", { name, placeholder, autocomplete: "off", spellcheck: "false" });

// Only the fields of the chosen change are shown, and sent. others are the changes besides setting and removing a value.
export function mendingFields(pathLabel, examplePath, others) {
  const path = field(pathLabel, input("path", examplePath));
  const to = field("New value, as in GDScript", input("to", '100, "text" or [1, 2]'));
  const level = field("Level", input("level", "town"));
  const needs = { set: [path, to], remove: [path], level: [level], reset: [] };
  const change = choice("change", [["set", "Set a value"], ["remove", "Remove a value"], ...others]);
  const fields = h("div.page", needs.set);
  change.addEventListener("change", () => fields.replaceChildren(...needs[change.value]));
  return [field("Change", change), fields];
}

export const mendingOf = ({ change, path, to, level }) => ({ path, to, level, remove: change === "remove", reset: change === "reset" });
