// The graph of tick time over the last two minutes.
import { h, millis, svg } from "./dom.js";

const WIDTH = 400, HEIGHT = 96, LEFT = 52, SECONDS = 120, TICK_MICROS = 50000;
// The scale is logarithmic and fixed, so that one slow tick flattens nothing and graphs compare. In µs.
const FLOOR = 10, CEILING = 200000;

export function tickGraph(liveMap) {
  const ticks = liveMap?.ticks ?? [];
  if (!ticks.length) return h("p.empty", liveMap ? "No ticks in the last two minutes." : "Waiting for the server…");
  const x = (ago) => LEFT + (WIDTH - LEFT) * (1 - ago / SECONDS);
  const y = (micros) => HEIGHT * (1 - Math.log(Math.min(Math.max(micros, FLOOR), CEILING) / FLOOR) / Math.log(CEILING / FLOOR));
  const bars = (kind) => svg("path", {
    class: kind, d: ticks.map((second) => `M${x(second.ago)} ${HEIGHT}V${y(second[kind])}`).join(""),
  });
  const mean = ticks.reduce((sum, second) => sum + second.mean, 0) / ticks.length;
  const slowest = Math.max(...ticks.map((second) => second.worst));
  return h("figure.graph",
    svg("svg", { viewBox: `0 -8 ${WIDTH + 2} ${HEIGHT + 26}`, role: "img", "aria-label": "Tick time" },
      [FLOOR, 100, 1000, 10000, TICK_MICROS].map((level) => [
        svg("path", { class: level === TICK_MICROS ? "budget" : "rule", d: `M${LEFT} ${y(level)}H${WIDTH}` }),
        svg("text", { x: LEFT - 6, y: y(level) + 3, "text-anchor": "end" }, `${level / 1000} ms`)]),
      bars("worst"), bars("mean"),
      [[120, "2 min ago", "start"], [60, "1 min", "middle"], [0, "now", "end"]].map(([ago, text, anchor]) =>
        svg("text", { x: x(ago), y: HEIGHT + 15, "text-anchor": anchor }, text))),
    h("figcaption", h("span.key.mean", `mean ${millis(mean)}`), h("span.key.worst", `worst ${millis(slowest)}`), h("span", "of a 50 ms tick")));
}
