// A list of clusters or of texts. Users' text only ever goes into text nodes.

const scrolledTo = new Map(); // by place, so that an edit or a look elsewhere does not lose it

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function highlighted(text, words) {
  if (!words) return [text];
  const pattern = new RegExp(`(${words.replace(/[^\p{L}\p{N}]/gu, ".")})`, "iu");
  return text.split(pattern).map((part, place) => (place % 2 ? element("mark", "", part) : part));
}

function preview(cluster) {
  dispatchEvent(new CustomEvent("textswarm-preview", { detail: cluster }));
}

function body(row, words) {
  const title = element(row.opens ? "button" : "span", "title", ...highlighted(row.title, words));
  title.classList.toggle("dot", row.opens);
  title.dir = "auto";
  const badge = row.badge && element("span", `badge ${row.badge}`, row.badge);
  if (badge) badge.title = row.badge_help;
  const bar = row.bar && element("div", "bar");
  if (bar) bar.style.width = `${100 * row.bar}%`;
  return element(
    "div",
    row.opens ? "body opens" : "body",
    element("div", "head", title, badge, element("span", "figure", row.figure)),
    bar,
    row.detail && element("div", row.opens || !row.colour ? "line" : "line dot", row.detail),
    ...row.quotes.map((quote) => element("div", "line quote", `“${quote}”`)),
  );
}

function item(row, data, send, tick) {
  const box = row.tickable && Object.assign(element("input", ""), { type: "checkbox", value: row.id });
  if (box) Object.assign(box, { checked: data.ticked.includes(row.id), ariaLabel: row.title, onchange: tick });
  const main = body(row, data.words);
  const buttons = row.buttons.map(({ action, label, help, pressed }) =>
    Object.assign(element("button", "", label), {
      title: help,
      ariaPressed: pressed,
      onclick: (event) => event.detail < 2 && send(action, row.id), // the second of a double click may hit another row
    }),
  );
  const made = element("li", "", box, main, buttons.length && element("div", "actions", ...buttons));
  made.style.setProperty("--colour", row.colour);
  if (row.opens) {
    main.onclick = () => send("open", row.id);
    made.onpointerenter = () => preview(row.id);
  } else if (box) {
    main.onclick = () => getSelection().isCollapsed && box.click();
  }
  return made;
}

export default function ({ data, parentElement, setStateValue, setTriggerValue }) {
  const list = parentElement.querySelector(".listing");
  const rows = JSON.stringify([data.rows, data.words]);
  if (rows === list.rows) return; // so that a tick made since the server last heard is not undone
  list.rows = rows;
  const send = (action, id) => setTriggerValue("action", { action, id });
  const tick = () => setStateValue("ticked", [...list.querySelectorAll(":checked")].map((box) => Number(box.value)));
  list.replaceChildren(...data.rows.map((row) => item(row, data, send, tick)));
  list.onpointerleave = () => preview(null);
  const scroller = parentElement.host.closest('[class*="st-key-list-"]');
  scroller.scrollTop = scrolledTo.get(data.place) ?? 0;
  scroller.onscroll = () => list.isConnected && scrolledTo.set(data.place, scroller.scrollTop);
}
