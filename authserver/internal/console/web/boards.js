// Reading leaderboards, and removing a score.
import { call } from "./api.js";
import { count, h, link, route, show, table, when } from "./dom.js";
import { action, form } from "./forms.js";

const PAGE = 50;
const at = (seconds) => when(seconds * 1000);

export function boardsPage(page, load, after = "") {
  load(async () => {
    const { boards = [], more } = await call("boards", { text: after });
    show(page, h("div.title", h("h1", "Leaderboards")), h("section.card",
      table(["Name", "Keeps", "Resets", "Next reset"], boards.map((board) => [
        link(board.name, "board", board.name), board.keep, board.resets, board.ends_at > 0 && at(board.ends_at),
      ]), "No leaderboard is declared, and no score was submitted."),
      more && h("p.empty", link("More", "boards", boards.at(-1).name))));
  });
}

export function boardPage(page, load, board, ago = 0, skip = 0, around = "") {
  [ago, skip] = [Number(ago), Number(skip)];
  const remove = (row) => action("remove_score", "Remove", {
    title: `Remove the score of ${row.name}`, note: "It is gone for good. They can score again.",
    id: `remove_score_${row.rank}`, args: () => ({ board, periods_ago: ago, character: `id:${row.character}` }),
  });
  load(async () => {
    const read = await call("board", { board, periods_ago: ago, skip, around, count: around ? 10 : PAGE });
    const period = read.ends_at > 0 && [
      ` in period ${read.number}, from ${at(read.starts_at)} to ${at(read.ends_at)}. `,
      link("Earlier period", "board", board, ago + 1), " ", ago > 0 && link("Later period", "board", board, ago - 1),
    ];
    show(page, h("div.title", h("h1", h("bdi", board))), h("p.muted", `Keeps the ${read.keep}. ${count(read.size, "player")}`, period),
      h("section.card.search",
        form(async (typed) => location.assign(route("board", board, ago, 0, typed.name.trim())),
          h("input", { name: "name", type: "search", value: around, "aria-label": "Character", placeholder: "A character's whole name" }),
          h("button.primary", { type: "submit" }, "Find")),
        table(["Rank", "Name", "Score", ""], read.rows.map((row) => [
          row.rank, h("bdi", row.name), BigInt(row.score).toLocaleString(), remove(row),
        ]), "No score here."),
        !around && skip + PAGE < read.size && h("p.empty", link("Lower ranks", "board", board, ago, skip + PAGE))));
  });
}
