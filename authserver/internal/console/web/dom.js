// Builds elements. A string always becomes a text node, never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  return show(node, children);
}

// show replaces a node's children, and drops those that are false, empty or missing.
export function show(node, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  node.replaceChildren(...wanted);
  return node;
}

// update is show for a node that is redrawn often. It leaves equal elements
// alone, so that a click or a selection survives. The children have no listeners.
export function update(node, ...children) {
  patch(node, show(node.cloneNode(false), children));
}

function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((child, i) => {
    const present = old.childNodes[i];
    if (!present) old.append(child);
    else if (present.cloneNode(false).isEqualNode(child.cloneNode(false))) patch(present, child);
    else present.replaceWith(child);
  });
}

// h("p.note.small", {title}, "text") makes an HTML element. The attributes may be left out.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  if (classes.length) attributes.class = classes.join(" ");
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const route = (...parts) => "#" + parts.map(encodeURIComponent).join("/");
export const link = (text, ...parts) => h("a", { href: route(...parts) }, h("bdi", text));
export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);
export const card = (title, ...children) => h("section.card", h("h2", title), children);
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const millis = (micros) => `${(micros / 1000).toFixed(micros < 10000 ? 2 : 0)} ms`;
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

export function table(headings, rows, empty) {
  if (!rows.length) return h("p.empty", empty);
  return h("div.scroll", h("table",
    h("thead", h("tr", headings.map((heading) => h("th", heading)))),
    h("tbody", rows.map((cells) => h("tr", cells.map((cell) => h("td", cell)))))));
}
