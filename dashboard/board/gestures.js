// Mouse, touch and keyboard, as changes to the sketch.

const DRAWING_TOOLS = ["pass", "carry", "clearance"];
const TOOL_KEYS = { 1: "pass", 2: "carry", 5: "clearance", b: "ball", t: "own", o: "opponent", k: "keeper", x: "remove" };
const STEP_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// Metres that a pointer may slip and still be a tap.
const SLIP = 1;

function listenToPointer(pitch, app) {
  let drag = null;

  function place(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(pitch.getScreenCTM().inverse());
    return flip([x, y]);
  }

  pitch.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    pitch.setPointerCapture(event.pointerId);
    const from = place(event);
    drag = { from, sketch: app.sketch, thing: thingAt(app.sketch.board, from), grip: null };
    app.cursor = null;
  });

  pitch.addEventListener("pointermove", (event) => {
    if (drag?.sketch !== app.sketch || !event.isPrimary) return;
    const at = place(event);
    if (!drag.grip && distance(at, drag.from) > SLIP && app.tool !== "remove") begin(at, event.shiftKey);
    if (!drag.grip) return;
    app.sketch.move(drag.thing, [at[0] + drag.grip[0], at[1] + drag.grip[1]]);
    app.render();
  });

  function begin(at, shifted) {
    const { sketch, tool } = app;
    const draws = drag.thing?.kind === "ball" ? tool !== "ball" && !shifted : !drag.thing && DRAWING_TOOLS.includes(tool);
    if (draws) drag.thing = app.draw(DRAWING_TOOLS.includes(tool) ? tool : "pass", at);
    if (!drag.thing) return;
    // A thing keeps its offset from the pointer, so that picking it up does not move it.
    const held = draws ? drag.from : placeOf(sketch.board, drag.thing);
    drag.grip = [held[0] - drag.from[0], held[1] - drag.from[1]];
    app.selected = draws ? null : drag.thing;
  }

  pitch.addEventListener("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    const { grip, from, sketch } = drag;
    drag = null;
    if (sketch !== app.sketch) return;
    if (!grip) tap(app, from);
    app.settle();
  });

  pitch.addEventListener("pointercancel", () => {
    drag = null;
    app.sketch.abandon();
    app.render();
  });
}

function tap(app, at) {
  const { sketch, tool } = app;
  const thing = thingAt(sketch.board, at);
  const teammate = thing?.kind === "player" && sketch.board.players[thing.index].side === "own";
  app.selected = null;
  if (tool === "ball" || !sketch.board.ball) sketch.move({ kind: "ball" }, at);
  else if (tool === "remove") thing && sketch.remove(thing);
  else if (!DRAWING_TOOLS.includes(tool)) app.selected = app.orLimit(sketch.addPlayer(tool, at), "players");
  else if (thing && !teammate) app.selected = thing;
  else app.draw(tool, at);
}

function listenToKeys(root, pitch, app) {
  let next = 0;

  function onPitchKey({ key, shiftKey }) {
    const { sketch } = app;
    const at = app.cursor ?? sketch.board.ball ?? [LENGTH / 2, WIDTH / 2];
    if (key in STEP_KEYS) {
      const metres = shiftKey ? 5 : 1;
      app.cursor = onPitch(at.map((value, axis) => value + STEP_KEYS[key][axis] * metres));
      if (app.held) sketch.move(app.held, app.cursor);
    } else if (key.toLowerCase() === "n" && !app.held) {
      const { players } = sketch.board;
      next += shiftKey ? -1 : 1;
      app.cursor = players.at((next - 1) % players.length)?.at ?? at;
    } else if (key === "Escape") {
      sketch.abandon();
      app.held = app.selected = null;
    } else if (key === " " && !app.held) {
      app.held = app.selected = thingAt(sketch.board, at);
      app.cursor = app.held ? placeOf(sketch.board, app.held) : at;
    } else if (key === " " || key === "Enter") {
      if (!app.held) tap(app, at);
      app.settle();
    } else return false;
    app.render();
    return true;
  }

  function onBoardKey({ key, ctrlKey, metaKey, shiftKey }) {
    const letter = key.toLowerCase();
    if (ctrlKey || metaKey) {
      if (letter !== "z" && letter !== "y") return false;
      app.history(letter === "y" || shiftKey ? "redo" : "undo");
    } else if (key === "Delete" || key === "Backspace") {
      const thing = (app.cursor && thingAt(app.sketch.board, app.cursor)) ?? app.selected;
      if (thing) app.remove(thing);
    } else if (letter in TOOL_KEYS) app.use(TOOL_KEYS[letter]);
    else if (key === "3" || key === "4") app.add(key === "3" ? "take_on" : "shot");
    else if (letter === "s") app.ask({ suggest: true });
    else return false;
    return true;
  }

  root.addEventListener("keydown", (event) => {
    if (event.target.tagName === "SELECT" || event.altKey) return;
    const plain = !event.ctrlKey && !event.metaKey;
    if ((event.target === pitch && plain && onPitchKey(event)) || onBoardKey(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });
}
