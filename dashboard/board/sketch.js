// The board being drawn, and its history. The browser owns it; the server only values it.

const LENGTH = 105;
const WIDTH = 68;
const SNAP = 3;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const frameOf = (board) => [board.ball, board.players];

function onPitch([x, y]) {
  const within = (value, most) => Math.round(Math.min(Math.max(value, 0), most) * 100) / 100;
  return [within(x, LENGTH), within(y, WIDTH)];
}

class Sketch {
  constructor(original, board, limits) {
    Object.assign(this, { original, limits, past: [], future: [] });
    this.settled = board;
    this.board = structuredClone(board);
  }

  // Whether the board is in mid-change, so that the last values no longer describe it.
  get unsettled() {
    return !same(this.board, this.settled);
  }

  get edited() {
    const real = this.original.match_id != null;
    return Boolean(this.original.edited) || (real && !same(frameOf(this.board), frameOf(this.original)));
  }

  // Ends a change, as one step of undo. Returns whether there was any.
  settle() {
    if (!this.unsettled) return false;
    this.past.push(this.settled);
    this.future = [];
    this.settled = structuredClone(this.board);
    return true;
  }

  abandon() {
    this.board = structuredClone(this.settled);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.settled);
    this.settled = from.pop();
    this.abandon();
  }

  undo() { this.travel(this.past, this.future); }
  redo() { this.travel(this.future, this.past); }

  reset() {
    this.board = structuredClone(this.original);
    this.settle();
  }

  aimed(type, at) {
    const near = this.board.players
      .filter((player) => player.side === "own" && distance(player.at, at) < SNAP)
      .sort((a, b) => distance(a.at, at) - distance(b.at, at));
    return type === "pass" && near.length ? [...near[0].at] : onPitch(at);
  }

  // Each of these returns what it added, or nothing at a limit.
  addAction(action) {
    const { actions } = this.board;
    const twin = action.to ? -1 : actions.findIndex((other) => other.type === action.type);
    if (twin >= 0) return { kind: "action", index: twin };
    if (actions.length >= this.limits.actions) return null;
    return { kind: "action", index: actions.push(action) - 1 };
  }

  addPlayer(tool, at) {
    const keeper = tool === "keeper";
    const side = keeper ? (at[0] < LENGTH / 2 ? "own" : "opponent") : tool;
    const { players } = this.board;
    const current = keeper ? players.findIndex((player) => player.side === side && player.keeper) : -1;
    if (current >= 0) return this.move({ kind: "player", index: current }, at);
    if (players.filter((player) => player.side === side).length >= this.limits.players) return null;
    return { kind: "player", index: players.push({ at: onPitch(at), side, ...(keeper && { keeper }) }) - 1 };
  }

  move(thing, at) {
    const { board } = this;
    if (thing.kind === "ball") {
      board.ball = onPitch(at);
      if (board.restart !== "free_kick") delete board.restart;
      delete board.touch;
    } else if (thing.kind === "player") {
      const player = board.players[thing.index];
      const passesToHim = board.actions.filter((action) => same(action.to, player.at));
      player.at = onPitch(at);
      if (player.side === "own") for (const pass of passesToHim) pass.to = [...player.at];
    } else if (board.actions[thing.index].to) {
      const action = board.actions[thing.index];
      action.to = this.aimed(action.type, at);
      delete action.played;
    }
    return thing;
  }

  remove({ kind, index }) {
    if (kind === "ball") this.board.ball = null;
    else this.board[`${kind}s`].splice(index, 1);
  }
}
