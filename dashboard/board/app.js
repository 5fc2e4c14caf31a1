// The component. Requests go one at a time, each with the whole board, and only the reply to the
// latest is shown. So fast drawing loses nothing, and a late reply never shows a stale value.

const HINTS = {
  pass: "Drag from the ball, or tap a teammate, to draw a pass. Drag a player or a letter to move it.",
  carry: "Drag from the ball, or tap a spot, to draw a carry.",
  clearance: "Drag from the ball, or tap a spot, to draw a clearance.",
  ball: "Drag the ball, or tap where it should be.",
  own: "Tap the pitch to add a teammate.",
  opponent: "Tap the pitch to add an opponent.",
  keeper: "Tap the pitch to place the keeper of that half.",
  remove: "Tap a player, a letter or the ball to remove it.",
  keyboard: "Arrows move (Shift: 5 m) · N next player · Enter draws · Space picks up · Delete removes",
};

class BoardApp {
  constructor(root) {
    Object.assign(this, { root, tool: "pass", overlay: null, address: null });
    const pitch = this.find(".pitch");
    listenToPointer(pitch, this);
    listenToKeys(root, pitch, this);
    root.addEventListener("click", ({ target: { dataset, classList } }) => {
      if (dataset.tool) this.use(dataset.tool);
      if (dataset.add) this.add(dataset.add);
      if (dataset.history) this.history(dataset.history);
      if (dataset.overlay) this.toggle(dataset.overlay);
      if (classList.contains("suggest")) this.ask({ suggest: true });
    });
    this.find(".restart").addEventListener("change", ({ target }) => {
      this.sketch.board.restart = target.value;
      this.settle();
    });
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  receive(data) {
    this.data = data;
    if (data.address === this.address) return;
    this.sketch = new Sketch(data.original, data.board, data.limits);
    Object.assign(this, { address: data.address, selected: null, held: null, cursor: null, restarts: null });
    drawHeader(this.find("thead"), data.explained);
    this.ask();
  }

  ask({ suggest = false } = {}) {
    const { sketch, overlay } = this;
    const board = { ...sketch.settled, edited: sketch.edited };
    this.asked = board.ball && { board, overlay, suggest };
    this.reply = null;
    if (!this.sending) this.send();
    this.render();
  }

  async send() {
    this.sending = true;
    while (this.asked && !this.reply) {
      const { asked } = this;
      const reply = await fetch(this.address, { method: "POST", body: JSON.stringify(asked) })
        .then((response) => response.json())
        .catch(() => ({ problem: "Touchline is not answering. Is it still running?" }));
      if (asked !== this.asked) continue;
      Object.assign(this, { reply, restarts: reply.restarts });
      if (reply.suggestions) this.accept(reply.suggestions);
      this.render();
    }
    this.sending = false;
  }

  accept(suggestions) {
    if (this.sketch.unsettled) return;
    for (const action of suggestions) this.sketch.addAction(action);
    if (!suggestions.length) this.warning = "There is no other option here that players really try.";
    this.settle();
  }

  settle() {
    this.held = null;
    if (this.sketch.settle()) this.ask();
    else this.render();
  }

  orLimit(thing, what) {
    if (!thing) this.warning = `A board holds up to ${this.data.limits[what]} ${what}${what === "players" ? " a side" : ""}.`;
    return thing;
  }

  draw(type, at) {
    return this.orLimit(this.sketch.addAction({ type, to: this.sketch.aimed(type, at) }), "actions");
  }

  add(type) {
    this.selected = this.orLimit(this.sketch.addAction({ type }), "actions");
    this.settle();
  }

  remove(thing) {
    this.sketch.remove(thing);
    this.selected = null;
    this.settle();
  }

  use(tool) {
    this.tool = tool;
    this.render();
  }

  history(step) {
    this.sketch[step]();
    this.selected = this.held = null;
    this.ask();
  }

  toggle(overlay) {
    this.overlay = this.overlay === overlay ? null : overlay;
    this.ask();
  }

  looks(verdict) {
    const { labels, colours } = this.data;
    let drawn = 0;
    return this.sketch.board.actions.map((action, index) => {
      const number = action.played ? null : drawn++;
      const remark = verdict ? this.reply.remarks[index] : "";
      const colour = remark ? "var(--greyed)" : colours[number % colours.length];
      return {
        label: action.played ? this.data.played : labels[number],
        colour: action.played ? "var(--ink)" : colour,
        value: verdict?.actions[index],
        remark: remark || (action.played && this.data.inferred ? "aim inferred" : null),
        greyed: Boolean(remark),
        best: verdict?.best === index && !verdict.too_close && verdict.actions.length > 1,
        selected: same(this.selected, { kind: "action", index }),
      };
    });
  }

  render() {
    const { sketch, data } = this;
    const reply = sketch.unsettled ? null : this.reply;
    const looks = this.looks(reply?.verdict);
    this.root.dataset.state = reply ? "valued" : "waiting";
    drawScene(this.find(".scene"), sketch.board, looks, this.selected, this.cursor);
    this.renderOverlay(reply);
    this.renderPanel(reply, looks);
    this.renderControls();
    this.find(".edited").hidden = !sketch.edited;
    this.find(".unseen-key").hidden = !sketch.board.visible_area;
    this.find(".terms").textContent = data.terms;
    this.find(".own-name").textContent = data.teams[0];
    this.find(".opponent-name").textContent = data.teams[1];
    this.find(".hint").textContent = this.warning ?? HINTS[this.cursor ? "keyboard" : this.tool];
    this.warning = null;
  }

  renderOverlay(reply) {
    const { board } = this.sketch;
    // An overlay depends on the frame alone, so it stays up while arrows are drawn.
    const about = [this.address, this.overlay, frameOf(board), board.restart];
    if (reply) this.shown = { about: structuredClone(about), overlay: reply.overlay };
    const overlay = same(this.shown?.about, about) ? this.shown.overlay : null;
    const image = this.find(".overlay");
    if (!overlay) image.removeAttribute("href");
    else if (image.getAttribute("href") !== overlay.image) image.setAttribute("href", overlay.image);
    drawLegend(this.find(".legend"), overlay);
  }

  renderPanel(reply, looks) {
    const { ball, actions } = this.sketch.board;
    const reason = this.find(".reason");
    reason.classList.toggle("problem", Boolean(reply?.problem));
    reason.textContent = !ball ? "Tap the pitch to put the ball down."
      : !actions.length ? "Draw a pass from the ball, or press Suggest."
      : reply?.problem ?? reply?.verdict.reason ?? "Valuing…";
    const rows = (reply?.verdict?.ranking ?? [...actions.keys()]).map((index) => {
      const thing = { kind: "action", index };
      return drawRow(actions[index], looks[index], this.data.words, {
        select: () => { this.selected = thing; this.render(); },
        remove: (event) => { event.stopPropagation(); this.remove(thing); },
        setHeight: (height) => { actions[index].height = height; this.settle(); },
      });
    });
    this.find("tbody").replaceChildren(...rows);
  }

  renderControls() {
    const { sketch } = this;
    const possible = { undo: sketch.past.length, redo: sketch.future.length, reset: !same(sketch.board, sketch.original) };
    for (const button of this.root.querySelectorAll(".group button")) {
      const { tool, overlay, history } = button.dataset;
      if (tool || overlay) button.setAttribute("aria-pressed", (tool ?? overlay) === (tool ? this.tool : this.overlay));
      if (history) button.disabled = !possible[history];
    }
    const restart = sketch.board.restart ?? "open_play";
    const restarts = [...new Set([...(this.restarts ?? []), restart])];
    this.find(".restart").replaceChildren(...restarts.map((value) =>
      html("option", { value, selected: value === restart }, capitalised(this.data.words.restarts[value]))));
  }
}

export default function ({ parentElement, data }) {
  const root = parentElement.querySelector(".board");
  root.app ??= new BoardApp(root);
  root.app.receive(data);
}
