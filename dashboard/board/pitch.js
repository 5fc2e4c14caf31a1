// Drawing the scene, and finding what lies under a point. Pitch y runs up, and SVG y down.

const REACH = 2.4;
const TAKE_ON_LENGTH = 5;

const flip = ([x, y]) => [x, WIDTH - y];

function arrowShape(ball, action) {
  const tip = action.type === "shot" ? [LENGTH, WIDTH / 2]
    : action.type === "take_on" ? [ball[0] + TAKE_ON_LENGTH, ball[1]]
    : action.to;
  const length = distance(ball, tip);
  const heading = length > 0.01 ? [(tip[0] - ball[0]) / length, (tip[1] - ball[1]) / length] : [1, 0];
  const along = (metres) => [ball[0] + heading[0] * metres, ball[1] + heading[1] * metres];
  // The badge is the arrow's handle. It sits beyond the tip, clear of whoever stands there.
  return { tip, length, heading, along, badge: onPitch(along(length + (action.played ? 5.5 : 3.6))) };
}

function thingAt(board, at) {
  const spots = board.players.map((player, index) => [{ kind: "player", index }, player.at, 0]);
  if (board.ball) {
    spots.push([{ kind: "ball" }, board.ball, -0.6]);
    board.actions.forEach((action, index) => {
      const { tip, badge } = arrowShape(board.ball, action);
      spots.push([{ kind: "action", index }, badge, 0], [{ kind: "action", index }, tip, 0.7]);
    });
  }
  // The third number settles who wins when two things are close: the ball, then a player.
  const [nearest] = spots
    .map(([thing, spot, handicap]) => ({ thing, gap: distance(spot, at) + handicap }))
    .sort((a, b) => a.gap - b.gap);
  return nearest?.gap < REACH ? nearest.thing : null;
}

function placeOf(board, { kind, index }) {
  if (kind === "player") return board.players[index]?.at;
  if (kind === "ball" || !board.ball) return board.ball;
  return board.actions[index] && arrowShape(board.ball, board.actions[index]).tip;
}

function circle(at, r, className) {
  const [cx, cy] = flip(at);
  return svg("circle", { cx, cy, r, class: className });
}

function drawPlayer({ at, side, keeper }) {
  const [x, y] = flip(at);
  const square = { x: x - 1.25, y: y - 1.25, width: 2.5, height: 2.5, rx: 0.3, class: `player ${side}` };
  return keeper ? svg("rect", square) : circle(at, 1.35, `player ${side}`);
}

function drawArrow(ball, action, { label, colour, best }) {
  const { length, heading, along, badge } = arrowShape(ball, action);
  const [[x1, y1], [x2, y2], [x, y]] = [ball, along(Math.max(length - 2.6, 0)), badge].map(flip);
  const angle = (Math.atan2(-heading[1], heading[0]) * 180) / Math.PI;
  const width = 1.9 + 1.1 * label.length;
  return svg("g", { class: `arrow ${action.type} ${best ? "best" : ""}`, color: colour },
    svg("line", { x1, y1, x2, y2 }),
    svg("path", { d: "M0 -1L2 0L0 1Z", transform: `translate(${x2} ${y2}) rotate(${angle})` }),
    svg("rect", { x: x - width / 2, y: y - 1.5, width, height: 3, rx: 0.8 }),
    svg("text", { x, y }, label));
}

function drawScene(scene, board, looks, selected, cursor) {
  const view = board.visible_area?.map((corner) => flip(onPitch(corner)));
  const chosen = selected && placeOf(board, selected);
  const parts = [
    view && svg("path", { class: "unseen", d: `M0 0H${LENGTH}V${WIDTH}H0ZM${view.join("L")}Z` }),
    board.players.map(drawPlayer),
    board.ball && [
      circle(board.ball, 2.8, "halo"),
      ...board.actions.map((action, index) => drawArrow(board.ball, action, looks[index])),
      circle(board.ball, 1.2, "ball"),
    ],
    chosen && circle(chosen, 2.2, "selected-ring"),
    cursor && svg("path", { class: "cursor", d: `M${flip(cursor)}m-2.5 0h5m-2.5 -2.5v5` }),
  ];
  scene.replaceChildren(...parts.flat().filter(Boolean));
}
