// Shows the frames that the game drew, and moves between them. It knows no rule.
// Whatever comes from the replay is set as text, and never as markup.

const SPEEDS = [["÷2", 1600], ["×1", 800], ["×2", 400], ["×4", 200], ["×8", 100]];
const JUMP_SLOWNESS = 2.5;
const MARK_PIXELS = 8;
// Lines that wrapping would break.
const DICE = /^\s*(?:[│┌└|]|\+[-a-z])/;
const DIVIDER = /^(?:──|--)/;
const SWIPE_PIXELS = 40;
const NOTICE_MILLISECONDS = 1500;
const KEYS = {
  ArrowRight: "next", l: "next", ArrowLeft: "previous", h: "previous",
  ".": "nextRoll", ",": "previousRoll",
  ArrowDown: "nextActivation", j: "nextActivation",
  ArrowUp: "previousActivation", k: "previousActivation",
  "]": "nextRound", PageDown: "nextRound", "[": "previousRound", PageUp: "previousRound",
  Home: "start", End: "end",
  " ": "play", "+": "faster", "=": "faster", "-": "slower",
  m: "nextMoment", M: "previousMoment",
  x: "why", o: "zoom", O: "zoom", "?": "help",
};
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

const byId = (id) => document.getElementById(id);

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const replay = await unpack(byId("replay").textContent);
const { frames, games } = replay;

let place = 0; // The number of the frame on show.
let moment = null; // A moment of the review, which is shown in that frame's stead.
let shownGame = null;
let speed = 1;
let timer = null;

// Lines

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Text in which each character outside ASCII has a box, since fonts disagree on their widths. */
function boxed(text) {
  return text.split(/([^ -~\p{M}]\p{M}*)/u).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const box = element("i", piece);
    box.classList.toggle("wide", replay.wide.includes([...piece][0]));
    return box;
  });
}

function row(number, inGrid = false) {
  const runs = replay.lines[number];
  const made = element("div");
  for (let at = 0; at < runs.length; at += 2) {
    const span = element("span", ...(inGrid ? boxed(runs[at + 1]) : [runs[at + 1]]));
    Object.assign(span.style, replay.styles[runs[at]]);
    made.append(span);
  }
  made.dataset.line = number;
  made.classList.toggle("dice", DICE.test(made.textContent));
  made.classList.toggle("divider", DIVIDER.test(made.textContent));
  return made;
}

/** Put lines in a box, leaving alone those that are there already. */
function fill(box, numbers) {
  numbers.forEach((number, index) => {
    const old = box.children[index];
    if (old?.dataset.line === String(number)) return;
    const made = row(number, box.classList.contains("grid"));
    if (old) old.replaceWith(made);
    else box.append(made);
  });
  while (box.children.length > numbers.length) box.lastChild.remove();
}

// Drawing

function drawTimeline({ first, last, marks, chances = [], moments = [] }) {
  const share = (step) => (step - first) / Math.max(1, last - first);
  const points = chances.map(([chance], n) => `${1000 * share(first + n)},${100 - 100 * chance}`);
  byId("graph").toggleAttribute("hidden", !points.length);
  byId("graph").querySelector("polyline").setAttribute("points", points.join(" "));
  for (const area of byId("graph").querySelectorAll("path")) {
    area.setAttribute("d", `M0,50 ${points.join(" ")} 1000,50Z`);
  }

  const mark = (line, left, kind = "") => {
    const made = row(line);
    made.style.left = `${100 * left}%`;
    made.className = kind;
    return made;
  };
  // Each column has room for one mark, and the last that asks for it has it.
  const count = Math.floor(byId("marks").clientWidth / MARK_PIXELS);
  const columns = new Map(marks.map(([step, line]) => [Math.round(count * share(step)), line]));
  byId("marks").replaceChildren(
    ...[...columns].map(([column, line]) => mark(line, column / count)),
    ...moments.map((each) => mark(each.mark, share(each.step), "moment")),
  );
  Object.assign(byId("slider"), { min: first, max: last });
}

function drawReview({ moments = [], remark = "" }) {
  byId("moments").replaceChildren(...moments.map((each) => {
    const button = element("button", `Step ${each.step}: `, ...row(each.now[0]).children);
    button.onclick = () => {
      pause();
      showMoment(each);
      byId("field").scrollIntoView({ block: "nearest" });
    };
    return button;
  }));
  byId("remark").textContent = remark;
  byId("review").hidden = !moments.length && !remark;
}

function drawPanels(panels) {
  const box = byId("panels");
  while (box.children.length > panels.length) box.lastChild.remove();
  panels.forEach(([title, ...rows], index) => {
    if (!box.children[index]) box.append(element("section", element("h2"), element("div")));
    const [heading, body] = box.children[index].children;
    heading.textContent = row(title).textContent;
    body.className = "grid";
    fill(body, rows);
  });
}

function drawBoard(frame) {
  const board = byId("board"), view = byId("window");
  board.style.setProperty("--columns", frame.columns);
  board.style.setProperty("--rows", frame.board.length);
  fill(board, frame.board);
  byId("place").textContent = frame.title;
  // When zoomed in, scroll only if the action has come near an edge.
  const x = (board.offsetWidth * (frame.focus[0] + 1)) / frame.columns - view.scrollLeft;
  const y = (board.offsetHeight * (frame.focus[1] + 0.5)) / frame.board.length - view.scrollTop;
  if (Math.abs(x / view.clientWidth - 0.5) > 0.35) view.scrollLeft += x - view.clientWidth / 2;
  if (Math.abs(y / view.clientHeight - 0.5) > 0.35) view.scrollTop += y - view.clientHeight / 2;
}

function draw() {
  const { battle, why } = frames[place];
  const game = games[battle], frame = moment ?? frames[place];
  if (game !== shownGame) {
    shownGame = game;
    drawTimeline(game);
    drawReview(game);
  }
  byId("headline").replaceChildren(...row(frame.headline).children);
  drawPanels(frame.panels);
  drawBoard(frame);
  fill(byId("now"), frame.now);
  fill(byId("log"), game.log.filter(([step]) => step < frame.step).map(([, line]) => line));
  byId("log").scrollTop = byId("log").scrollHeight;
  fill(byId("workings"), why);
  byId("why-title").textContent = `Why? Step ${frames[place].step}`;
  byId("count").textContent = `Step ${frame.step} of ${game.steps}`;
  byId("slider").value = frame.step;
  byId("games").value = battle;
  const chance = game.chances?.[frame.step - game.first];
  byId("chance").textContent = chance ? `${chance[1]} to win for ${game.side}` : "";
  [...byId("moments").children].forEach((button, index) => {
    button.setAttribute("aria-pressed", game.moments[index] === moment);
  });
}

// Moving

/** The end of a step, or of the nearest one that the page has. */
function placeOf(battle, step) {
  const distance = (frame) =>
    frame.battle === battle && frame.grains.includes("action")
      ? Math.abs(frame.step - step)
      : Infinity;
  return frames.reduce((best, each, at) => (distance(each) < distance(frames[best]) ? at : best), 0);
}

function address() {
  const { battle, step } = moment ? { ...frames[place], step: moment.step } : frames[place];
  return battle ? `#battle=${battle}&step=${step}` : `#step=${step}`;
}

let addressTimer = null;

function show(at, shownMoment = null) {
  [place, moment] = [at, shownMoment];
  draw();
  // Browsers refuse to change the address many times a second.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address()), 300);
}

function goTo(battle, step) {
  pause();
  show(placeOf(battle, step));
}

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const battle = Number(asked.get("battle")), step = Number.parseInt(asked.get("step"), 10);
  if (battle in games && Number.isFinite(step)) goTo(battle, step);
  else goTo(0, replay.opening);
}

/** A long stride from a campaign's own frame passes over its battles. */
function move(grain, by) {
  const staysOut = !frames[place].battle && ["activation", "round"].includes(grain);
  const isStop = (each) => each.grains.includes(grain) && !(staysOut && each.battle);
  let at = place + by;
  while (frames[at] && !isStop(frames[at])) at += by;
  if (frames[at]) show(at);
  else show(by > 0 ? frames.length - 1 : Math.min(place, placeOf(0, 1)));
}

function showMoment(chosen) {
  show(placeOf(frames[place].battle, chosen.step), chosen);
}

/** The nearest moment in one direction, going round at the ends. */
function moveToMoment(by) {
  const { moments = [] } = shownGame, { step } = frames[place];
  const ordered = by > 0 ? moments : [...moments].reverse();
  const found = moment
    ? ordered[ordered.indexOf(moment) + 1]
    : ordered.find((each) => by * (each.step - step) >= 0);
  if (moments.length) showMoment(found ?? ordered[0]);
}

// Playing

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
  byId("now").setAttribute("aria-live", "polite");
}

function playOn() {
  const [here, next] = [frames[place], frames[place + 1]];
  if (!next) return pause();
  const jumps = next.battle !== here.battle || next.step > here.step + 1;
  timer = setTimeout(() => {
    move("action", 1);
    playOn();
  }, SPEEDS[speed][1] * (jumps ? JUMP_SLOWNESS : 1));
}

function togglePlay() {
  if (timer) return pause();
  if (place === frames.length - 1) goTo(0, 1);
  byId("play").textContent = "Pause";
  byId("now").setAttribute("aria-live", "off");
  playOn();
}

function setSpeed(wanted) {
  speed = Math.max(0, Math.min(wanted, SPEEDS.length - 1));
  byId("speed").textContent = SPEEDS[speed][0];
}

// Keys, buttons and touch

function toggleDialog(dialog) {
  pause();
  if (dialog.open) dialog.close();
  else dialog.showModal();
}

function toggleZoom() {
  byId("zoom").setAttribute("aria-pressed", byId("field").classList.toggle("zoomed"));
  draw();
}

async function copyLink() {
  const link = new URL(address(), location.href).href, button = byId("link");
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A page that is served without TLS has no clipboard.
    prompt("A link to this step", link);
    return;
  }
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy link"), NOTICE_MILLISECONDS);
}

const pausing = (act, ...given) => () => {
  pause();
  act(...given);
};

const ACTIONS = {
  next: pausing(move, "action", 1),
  previous: pausing(move, "action", -1),
  nextRoll: pausing(move, "roll", 1),
  previousRoll: pausing(move, "roll", -1),
  nextActivation: pausing(move, "activation", 1),
  previousActivation: pausing(move, "activation", -1),
  nextRound: pausing(move, "round", 1),
  previousRound: pausing(move, "round", -1),
  nextMoment: pausing(moveToMoment, 1),
  previousMoment: pausing(moveToMoment, -1),
  start: () => goTo(frames[place].battle, 1),
  end: () => goTo(frames[place].battle, shownGame.last),
  play: togglePlay,
  faster: () => setSpeed(speed + 1),
  slower: () => setSpeed(speed - 1),
  speed: () => setSpeed((speed + 1) % SPEEDS.length),
  why: () => toggleDialog(byId("why")),
  help: () => toggleDialog(byId("help")),
  zoom: toggleZoom,
  link: copyLink,
};

function onKey(event) {
  const { key, target } = event;
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const isTaken =
    target === byId("games") ||
    (key === " " && target.matches("button")) ||
    (SCROLLING_KEYS.includes(key) && document.querySelector("dialog[open]"));
  if (isShortcut || isTaken || !Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  ACTIONS[KEYS[key]]();
}

function onClick({ target, detail }) {
  const button = target.closest("button");
  // After a click, Space should play, and not press that button again.
  if (detail) button?.blur();
  if (button?.dataset.do) ACTIONS[button.dataset.do]();
  else if (target.matches("dialog")) target.close();
}

function onLogClick({ target }) {
  const index = [...byId("log").children].indexOf(target.closest("#log > div"));
  if (index >= 0 && getSelection().isCollapsed) goTo(frames[place].battle, shownGame.log[index][0]);
}

function listenForSwipes(area) {
  let startX = 0;
  area.onpointerdown = ({ clientX }) => (startX = clientX);
  area.onpointerup = ({ clientX, pointerType }) => {
    if (pointerType === "mouse" || Math.abs(clientX - startX) < SWIPE_PIXELS) return;
    ACTIONS[clientX < startX ? "next" : "previous"]();
  };
}

// Starting

for (const [role, [ink, paper]] of Object.entries(replay.theme)) {
  document.documentElement.style.setProperty(`--${role}`, ink);
  document.documentElement.style.setProperty(`--on-${role}`, paper);
}
for (const [number, game] of Object.entries(games)) {
  const name = Number(number) ? `Battle ${number}: ${game.title}` : game.title;
  byId("games").append(new Option(name, number));
}
byId("games").hidden = byId("games").length < 2;
byId("title").hidden = !byId("games").hidden;
byId("title").textContent = games[0].title;
document.title = `${games[0].title} · Posse`;

addEventListener("keydown", onKey);
addEventListener("click", onClick);
addEventListener("hashchange", followAddress);
addEventListener("resize", () => drawTimeline(shownGame));
byId("log").onclick = onLogClick;
byId("slider").oninput = ({ target }) => goTo(frames[place].battle, target.valueAsNumber);
byId("games").onchange = ({ target }) => goTo(Number(target.value), 1);
listenForSwipes(byId("window"));

byId("waiting").hidden = true;
byId("page").hidden = false;
setSpeed(speed);
followAddress();
