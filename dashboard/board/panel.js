// The ranked table and the legend.

const signed = (number, digits) => (number < 0 ? "−" : "+") + Math.abs(number).toFixed(digits);
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function ordinal(number) {
  const endings = { one: "st", two: "nd", few: "rd", other: "th" };
  return number + endings[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];
}

function drawHeader(head, explained) {
  const column = (name, key, ...below) => html("th", { title: explained[key] }, name, below);
  head.replaceChildren(html("tr", {},
    html("th", {}, "Best first"),
    column("Goal value", "goal_value"),
    column("Keep", "keep"),
    column("DV", "dv", html("small", { title: explained.dv_scaled }, "0 to 1")),
    column("Percentile", "percentile"),
    html("th")));
}

function valueCells(value) {
  if (!value) return [0, 1, 2, 3].map(() => html("td", {}, "…"));
  return [
    html("td", { class: "goal-value" }, signed(value.goal_value, 4)),
    html("td", { class: "keep" }, `${Math.round(value.keep * 100)}%`),
    html("td", {},
      html("span", { class: "dv" }, signed(value.dv, 3)),
      html("small", {}, value.dv_scaled.toFixed(2))),
    html("td", {}, ordinal(Math.min(Math.max(Math.round(value.percentile), 1), 99))),
  ];
}

function heightMenu(action, words, onchange) {
  const names = Object.entries(words.heights);
  return html("select", { "aria-label": "Height", onchange, onclick: (event) => event.stopPropagation() },
    names.map(([value, name]) => html("option", { value, selected: value === (action.height ?? "any") }, name)));
}

function drawRow(action, look, words, { select, remove, setHeight }) {
  const classes = ["best", "greyed", "selected"].filter((name) => look[name]).join(" ");
  const adjustable = action.type === "pass" && !action.played;
  return html("tr", { class: classes, "data-label": look.label, onclick: select },
    html("td", {}, html("div", { class: "what" },
      html("span", { class: "badge", style: `background: ${look.colour}` }, look.label),
      html("span", {},
        capitalised(words.types[action.type]),
        look.remark && html("small", {}, look.remark),
        adjustable && heightMenu(action, words, (event) => setHeight(event.target.value))))),
    valueCells(look.value),
    html("td", {}, html("button", { "aria-label": `Remove ${look.label}`, onclick: remove }, "✕")));
}

function drawLegend(legend, overlay) {
  legend.hidden = !overlay;
  if (!overlay) return;
  const bar = html("i", { style: `background: linear-gradient(to right, ${overlay.colours})` });
  legend.replaceChildren(overlay.title, html("div", {}, overlay.low, bar, overlay.high));
}
