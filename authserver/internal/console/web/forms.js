// Forms, and the dialogs of the actions.
import { call } from "./api.js";
import { h, show } from "./dom.js";

export const field = (label, input) => h("label", h("span", label), input);
export const choice = (name, options) => h("select", { name }, options.map(([value, text]) => h("option", { value }, text)));

// form keeps what was typed, and says why, if submit fails.
export function form(submit, ...children) {
  const problem = h("p.problem", { role: "alert" });
  const node = h("form", {
    async onsubmit(event) {
      event.preventDefault();
      const button = node.querySelector("[type=submit]");
      button.disabled = true;
      show(problem);
      await submit(Object.fromEntries(new FormData(node))).catch((error) => show(problem, error.message));
      button.disabled = false;
    },
  }, children, problem);
  return node;
}

// action returns a button that asks before it makes a call. fields makes more inputs, and args the call's arguments from all that was typed.
export function action(name, label, { title = label, id = name, tone = "plain", note, account, text, minutes, fields, args }) {
  function ask() {
    const dialog = h("dialog", { onclose: () => dialog.remove() }, form(
      async (typed) => {
        await call(name, args?.(typed) ?? { account, text: typed.text, minutes: Number(typed.minutes ?? 0) });
        dialog.close();
        dispatchEvent(new CustomEvent("redraw", { detail: `${title}: done` }));
      },
      h("h2", title), h("p.muted", note),
      text && field(text, h("textarea", { name: "text", rows: 3, required: "" })),
      minutes, fields?.(),
      h("div.buttons",
        h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        h(`button.${tone === "plain" ? "primary" : tone}`, { type: "submit" }, label))));
    document.body.append(dialog);
    dialog.showModal();
  }
  return h(`button.${tone}`, { id, onclick: ask }, label);
}

const DAY = 24 * 60;

export const lengthField = () => field("Length", choice("minutes", [[60, "An hour"], [DAY, "A day"], [7 * DAY, "A week"], [30 * DAY, "30 days"], [0, "No end"]]));

export const kick = ({ id, name }) => action("kick", "Kick", {
  title: `Kick ${name}`, account: id, text: "Reason, shown to the player", note: "They are saved, and may join again.",
});

export const ban = ({ id, name }) => action("ban", "Ban", {
  title: `Ban ${name}`, tone: "danger", account: id, text: "Reason, shown to the player", note: "Their play and all their logins end now.",
  minutes: lengthField(),
});

export const unban = ({ id, name }) => action("unban", "Unban", { title: `Unban ${name}`, account: id, note: "They may log in again." });

export const announce = () => action("announce", "Announce", { text: "Message", note: "Everyone who is playing gets it." });

export const startMaintenance = () => action("start_maintenance", "Start maintenance", {
  tone: "danger", text: "Message", note: "Players are warned, and only staff may join.",
  minutes: field("Those who are playing", choice("minutes", [
    [5, "Leave in 5 minutes"], [1, "Leave in a minute"], [15, "Leave in 15 minutes"], [60, "Leave in an hour"], [0, "May play on"]])),
});

export const endMaintenance = () => action("end_maintenance", "End maintenance", { note: "Everyone may join again." });
