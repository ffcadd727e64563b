"use strict";
// Users' text reaches the page only as text nodes and as the values of properties.
const byId = (id) => document.getElementById(id);
const { id, classes, synonyms, ordinary, recordings, windows, offered, excerpts } = JSON.parse(byId("data").textContent);
const COLOURS = { anger: "#d55e00", happiness: "#e6b800", sadness: "#0072b2", negative: "#d55e00", high: "#d55e00" };
const OTHER_COLOURS = ["#009e73", "#cc79a7", "#56b4e9", "#7b4fa3", "#8c6d31", "#1b4d3e"];
const KEYS = "123456789abcdefghijklmnopqrstuvwxyz", PAGE_SIZE = 50;
const player = byId("player");
let current = null, ranked = [], buttons = new Map();

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(100 * share)} %`;
const clock = (seconds) => new Date(1000 * seconds).toISOString().slice(11, 19).replace(/^00:0?|^0/, "");
const others = classes.filter((name, k) => k !== ordinary && !Object.hasOwn(COLOURS, name));
const colours = classes.map((name, k) =>
  k === ordinary ? "#c3cad2" : others.includes(name) ? OTHER_COLOURS[others.indexOf(name) % OTHER_COLOURS.length] : COLOURS[name]);

// A lane is one speaker's turns in one recording, with each class's seconds and likeliest turn.
for (const recording of recordings) Object.assign(recording, { lanes: new Map(), end: 0 });
const turns = windows.start.map((start, index) => {
  const recording = recordings[windows.recording[index]], channel = windows.channel[index];
  const who = [windows.speaker[index], channel < 0 ? "" : `channel ${channel}`].filter(Boolean).join(", ");
  const turn = {
    index, recording, channel, who, speaker: windows.speaker[index], start, end: windows.end[index],
    predicted: windows.predicted[index], probabilities: windows.thousandths[index].map((p) => p / 1000),
  };
  if (!recording.lanes.has(who)) {
    recording.lanes.set(who, { who, turns: [], total: 0, seconds: classes.map(() => 0), peaks: classes.map(() => turn) });
  }
  const lane = recording.lanes.get(who);
  lane.turns.push(turn);
  lane.total += turn.end - start;
  lane.seconds[turn.predicted] += turn.end - start;
  turn.probabilities.forEach((p, k) => { if (p > lane.peaks[k].probabilities[k]) lane.peaks[k] = turn; });
  recording.end = Math.max(recording.end, turn.end);
  return turn;
});
const spanOf = (turn) => JSON.stringify([turn.recording.path, turn.start, turn.end, turn.channel < 0 ? "" : turn.channel, turn.speaker]);
const placeOf = (turn) => [turn.recording.name, turn.who, clock(turn.start)].filter(Boolean).join(" · ");
const verdictOf = (turn) => `${classes[turn.predicted]} ${percent(turn.probabilities[turn.predicted])}`;

// What survives a reload. All pages share the answers, so they outlive a page that is made anew.
// It is read before each change, since another tab may have made one.
const STORE = "ser_transfer", spans = new Set(turns.map(spanOf));
let stored = { answers: {}, pages: {} }, state;

function update(change) {
  try {
    stored = JSON.parse(localStorage.getItem(STORE)) ?? stored;
  } catch { /* reported below */ }
  state = stored.pages[id] ??= { view: "recordings", measure: "share" };
  change?.(state);
  try {
    if (change) localStorage.setItem(STORE, JSON.stringify(stored));
  } catch {
    byId("trouble").textContent = "This browser keeps nothing after a reload. Save before you leave.";
  }
}

const answerOf = (turn) => stored.answers[spanOf(turn)];
const ownAnswers = () => Object.entries(stored.answers).filter(([span]) => spans.has(span));
const choices = () => [...new Set([...classes, ...ownAnswers().map(([, label]) => label)])];

function rank() {
  const k = byId("rank-class").selectedIndex, measure = byId("rank-measure").value;
  const wanted = byId("filter").value.trim().toLowerCase();
  ranked = recordings.filter((r) => [r.name, ...r.lanes.keys()].some((text) => text.toLowerCase().includes(wanted)));
  for (const recording of ranked) {
    const lanes = [...recording.lanes.values()], most = (value) => Math.max(-1, ...lanes.map(value));
    const peak = most((lane) => lane.peaks[k].probabilities[k]);
    const value = { share: most((lane) => lane.seconds[k] / lane.total), seconds: most((lane) => lane.seconds[k]), peak };
    const strongest = lanes.map((lane) => lane.peaks[k]).find((turn) => turn.probabilities[k] === peak);
    Object.assign(recording, { value: value[measure], peak, strongest });
  }
  ranked.sort((a, b) => b.value - a.value || b.peak - a.peak);
  buttons = new Map();
  byId("ranking").replaceChildren(...(ranked.length ? [] : ["No file or speaker has that in its name."]));
  showMore();
}

function showMore() {
  const shown = byId("ranking").childElementCount;
  byId("ranking").append(...ranked.slice(shown, shown + PAGE_SIZE).map((r, n) => recordingItem(r, shown + n + 1)));
  byId("more").hidden = shown + PAGE_SIZE >= ranked.length;
  byId("more").textContent = `Show more (${ranked.length - shown - PAGE_SIZE} left)`;
}

function recordingItem(recording, position) {
  const k = byId("rank-class").selectedIndex, { strongest, lanes } = recording;
  const remark = lanes.size ? recording.note : recording.problem;
  const heading = element("div", { className: "heading" },
    element("span", { className: "quiet" }, position),
    element("strong", { title: recording.path }, recording.name),
    element("span", { className: "warning" }, remark));
  if (!strongest) return element("li", {}, heading);
  heading.append(element("button", { onclick: () => choose(strongest, true) },
    `▶ likeliest ${classes[k]}: ${percent(recording.peak)} at ${clock(strongest.start)}`));
  const rows = [...lanes.values()].sort((a, b) => a.who.localeCompare(b.who)).map((lane) =>
    element("div", { className: "lane" },
      element("span", { className: "quiet", title: lane.who }, lane.who || "all speech"),
      element("div", { className: "timeline" }, ...lane.turns.map(turnButton)),
      element("span", { className: "quiet" }, `${classes[k]} ${percent(lane.seconds[k] / lane.total)} of ${clock(lane.total)}`)));
  const ticks = (recording.end < 10 ? [0, 1] : [0, 0.5, 1]).map((part) => element("span", {}, clock(part * recording.end)));
  const axis = element("div", { className: "lane" }, element("span"), element("div", { className: "axis" }, ...ticks), element("span"));
  return element("li", {}, heading, ...rows, axis);
}

function turnButton(turn) {
  const title = `${clock(turn.start)} to ${clock(turn.end)}: ${verdictOf(turn)}`, length = turn.recording.end;
  const button = element("button", { className: "turn", title, onclick: () => choose(turn, true) });
  Object.assign(button.style, {
    left: `${100 * turn.start / length}%`,
    width: `${100 * (turn.end - turn.start) / length}%`,
    background: colours[turn.predicted],
  });
  button.classList.toggle("emotional", turn.predicted !== ordinary);
  button.classList.toggle("held", turn.index in excerpts);
  buttons.set(turn, button);
  mark(turn);
  return button;
}

function mark(turn) {
  buttons.get(turn)?.classList.toggle("current", turn === current);
  buttons.get(turn)?.classList.toggle("answered", Boolean(answerOf(turn)));
}

function choose(turn, playing) {
  const before = current;
  current = turn;
  [before, turn].filter(Boolean).forEach(mark);
  showAnswers();
  byId("offers").querySelector(".current")?.scrollIntoView({ block: "nearest" });
  if (playing) play();
}

async function play() {
  const turn = current, excerpt = excerpts[turn.index];
  const addresses = turn.recording.addresses.map((address) => `${address}#t=${turn.start},${turn.end}`);
  byId("trouble").textContent = "";
  for (const address of excerpt ? [`data:audio/mpeg;base64,${excerpt}`] : addresses) {
    player.src = address;
    player.load();
    try {
      return await player.play();
    } catch (error) {
      if (error.name !== "NotSupportedError" || turn !== current) return;
    }
  }
  byId("trouble").textContent = "This turn is not in the page, and its recording cannot be played here. audio=all puts every turn in.";
}

function step(by) {
  const list = state.view === "correcting" ? offered.map((index) => turns[index]) : current?.recording.lanes.get(current.who).turns;
  const next = list?.[list.indexOf(current) + by];
  if (next) choose(next, true);
}

function answer(label) {
  if (!current) return;
  update(() => { if (label) stored.answers[spanOf(current)] = label; else delete stored.answers[spanOf(current)]; });
  choose(current, false);
  if (label && state.view === "correcting") step(1);
}

function showAnswers() {
  const answers = ownAnswers().length, correcting = state.view === "correcting";
  const done = offered.filter((index) => answerOf(turns[index])).length;
  byId("save").textContent = `Save ${count(answers, "correction")}`;
  byId("save").disabled = !answers;
  byId("progress").textContent = `${done} of ${offered.length} answered.`;
  // The model's opinion shows only after the answer, which it would sway.
  byId("offers").replaceChildren(...offered.map((index, n) => {
    const turn = turns[index], own = answerOf(turn);
    const said = own ? [element("strong", {}, own), ` (the model: ${verdictOf(turn)})`] : [];
    return element("li", {}, element("button", { className: turn === current ? "current" : "", onclick: () => choose(turn, true) },
      element("span", { className: "quiet" }, n + 1), element("span", {}, placeOf(turn)), element("span", {}, ...said)));
  }));
  byId("play").disabled = byId("answering").hidden = !current;
  if (!current) return;
  byId("now").textContent = placeOf(current) + (correcting ? "" : ` · the model: ${verdictOf(current)}`);
  byId("keys").replaceChildren(...choices().map((name, k) => {
    const button = element("button", { onclick: () => answer(name) }, element("kbd", {}, KEYS[k] ?? ""), ` ${name}`);
    button.setAttribute("aria-pressed", answerOf(current) === name);
    return button;
  }));
}

function showView() {
  for (const view of ["recordings", "correcting"]) {
    byId(view).hidden = view !== state.view;
    byId(`show-${view}`).setAttribute("aria-pressed", view === state.view);
  }
  const offers = offered.map((index) => turns[index]), next = offers.find((turn) => !answerOf(turn)) ?? offers[0];
  if (state.view === "correcting" && next) choose(next, false);
  else showAnswers();
}

function save() {
  // As in our other CSV files, text that a spreadsheet would run gets an apostrophe.
  const cell = (value) => typeof value === "number" ? value
    : `"${value.replace(/^[=+\-@\t\r](?![\d.]*$)/, "'$&").replaceAll('"', '""')}"`;
  const rows = ownAnswers().map(([span, label]) => [...JSON.parse(span), label].map(cell).join(","));
  const file = new Blob(["\ufeff", ["path,start,end,channel,speaker,label", ...rows, ""].join("\r\n")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "corrections.csv" }).click();
}

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey || !current) return;
  const label = event.key.length === 1 && choices()[KEYS.indexOf(event.key.toLowerCase())];
  const erase = () => answer("");
  const actions = { " ": play, ArrowRight: () => step(1), ArrowLeft: () => step(-1), Backspace: erase, Delete: erase };
  const action = label ? () => answer(label) : actions[event.key];
  if (!action) return;
  event.preventDefault();
  document.activeElement.blur();  // or Space would press the button that was clicked last
  if (!event.repeat) action();
});
byId("new-class").onkeydown = (event) => {
  const name = event.target.value.trim().toLowerCase();
  if (event.key !== "Enter" || !name) return;
  event.target.value = "";
  event.target.blur();
  answer(Object.hasOwn(synonyms, name) ? synonyms[name] : name);
};
for (const view of ["recordings", "correcting"]) {
  byId(`show-${view}`).onclick = () => {
    update((state) => { state.view = view; });
    showView();
    if (view === "correcting" && current) play();
  };
}
byId("rank-class").onchange = byId("rank-measure").onchange = (event) => {
  update((state) => Object.assign(state, { by: byId("rank-class").value, measure: byId("rank-measure").value }));
  event.target.blur();
  rank();
};
byId("filter").oninput = rank;
byId("more").onclick = showMore;
byId("save").onclick = save;
byId("clear").onclick = () => answer("");
byId("play").onclick = () => player.paused ? play() : player.pause();
player.onplay = player.onpause = player.onerror = () => { byId("play").textContent = player.paused || player.error ? "Play" : "Stop"; };

update();
const spoken = classes.map((_, k) => turns.reduce((sum, turn) => sum + (turn.predicted === k) * (turn.end - turn.start), 0));
const total = spoken.reduce((a, b) => a + b), unheard = recordings.filter((r) => !r.lanes.size).length;
const length = total < 5400 ? count(Math.ceil(total / 60), "minute") : `${(total / 3600).toFixed(1)} hours`;
byId("totals").textContent = `${count(recordings.length, "recording")}, with ${count(turns.length, "turn")}`
  + (total ? ` in ${length} of speech: ${classes.map((name, k) => `${name} ${percent(spoken[k] / total)}`).join(", ")}.` : ".")
  + (unheard ? ` ${count(unheard, "recording")} got no label, and the ranking ends with those.` : "");
byId("legend").append(...classes.map((name, k) => element("span", {}, element("i", { style: `background:${colours[k]}` }), name)));
byId("rank-class").append(...classes.map((name) => element("option", { value: name }, name)));
byId("rank-class").value = [state.by, "anger", ...classes.filter((_, k) => k !== ordinary)].find((name) => classes.includes(name));
byId("rank-measure").value = state.measure;
rank();
showView();
