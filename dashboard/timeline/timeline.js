// A label gives way to a goal that follows it closely.
const crowded = (seconds, goal) => goal?.seconds - seconds < 270;

function drawPeriod(period, now, go) {
  const left = (seconds) => `left: ${(100 * seconds) / period.length}%`;
  const seek = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    go({ period: period.number, seconds: ((clientX - box.left) / box.width) * period.length });
  };
  const toGoal = (goal) => (event) => {
    event.stopPropagation();
    go({ period: period.number, seconds: goal.seconds, goal: true });
  };
  return html("div", { class: "period", style: `flex: ${period.length}`, title: period.name, onclick: seek },
    svg("svg", { viewBox: `0 0 ${period.length} 1`, preserveAspectRatio: "none" },
      svg("path", { d: period.moments.map((seconds) => `M${seconds} 0v1`).join("") })),
    html("span", {}, crowded(0, period.goals[0]) ? "" : `${period.start}′`),
    period.goals.map((goal, index) =>
      html("button", { class: "goal", style: left(goal.seconds), title: goal.title, "aria-label": goal.title, onclick: toGoal(goal) },
        crowded(goal.seconds, period.goals[index + 1]) ? "\u00a0" : goal.score)),
    now.period === period.number && html("i", { class: "now", style: left(now.seconds) }));
}

export default function ({ parentElement, data, setTriggerValue }) {
  const go = (where) => setTriggerValue("go", where);
  const step = (text, label, moment) =>
    html("button", { "aria-label": label, title: label, disabled: !moment, onclick: () => go({ moment }) }, text);
  const chain = html("div", { class: "chain" }, data.possession.map(({ moment, text, title }) =>
    html("button", { "aria-pressed": String(moment === data.now.moment), title, disabled: !moment, onclick: () => go({ moment }) }, text)));

  parentElement.querySelector(".periods").replaceChildren(...data.periods.map((period) => drawPeriod(period, data.now, go)));
  parentElement.querySelector(".possession").replaceChildren(
    html("span", {}, "Possession"),
    step("◀", "The action before", data.before),
    step("▶", "The action after", data.after),
    chain);
  const current = chain.querySelector('[aria-pressed="true"]');
  chain.scrollLeft = current.offsetLeft - (chain.clientWidth - current.clientWidth) / 2;
}
