// try.html. It tells Python what the reader did, and shows the view that comes back.

/* global OPENING, MOST_BYTES */
import { addressOf, placeIn, showAddress } from "../../player/address.js";
import { make, required } from "../../player/dom.js";
import { showMenu } from "../../player/menu.js";
import { Player } from "../../player/player.js";
import { Channel } from "./channel.js";
import { DataForm, inBase64 } from "./form.js";
import { startPad } from "./pad.js";
import { Python } from "./python.js";
import { showSolution } from "./solution.js";
/** @import { Place } from "../../player/player.js" */
/** @import { Reply, Request, State } from "./types.js" */

/** @param {string} id */
const byId = (id) => required(document.getElementById(id));
const python = new Python("workbench.Workbench");
const dataForm = new DataForm(required(document.querySelector("form")));
const examples = /** @type {HTMLSelectElement} */ (byId("example"));
const viewButtons = [...byId("views").querySelectorAll("button")];

/** @type {Place} */
let place = { step: 0, into: 0 };
/** @type {State | undefined} */
let state;
let closeView = () => {};
let unanswered = 0;
// How many answers are still due, up to the one for the address that is being opened. Until they
// have come, the browser's address is left alone.
let behind = 0;
let addressShown = "";
// The form's entry at the last request. Python's text must not replace what was typed since.
let entryAsked = dataForm.entry;
// The id of the element to scroll to once new data shows. Mostly that is the summary of how the
// data was read, which should be checked first.
let toShow = "bar";

/** @param {Request["message"]} message */
function tell(message) {
  if (python.state === "failed") {
    hearPython({ to: "page", notice: python.status });
    return;
  }
  if (["open", "read", "file", "practice"].includes(message.action)) examples.value = "";
  unanswered += 1;
  if (message.action === "open") behind = unanswered;
  entryAsked = dataForm.entry;
  toShow = message.action !== "practice" && byId("pad").hidden ? "read" : "bar";
  byId("stage").ariaBusy = "true";
  python.ask("page", message, place);
}

/** @param {Place} now */
function moveTo(now) {
  if (behind) return;
  place = now;
  if (!state) return;
  const address = state.address === null ? "#" : addressOf(state.address, place);
  // Writing the same address again could overwrite an entry that the Back button is just going to.
  if (address !== addressShown) showAddress((addressShown = address));
}

/** @param {Reply} reply */
function hearPython(reply) {
  const { fill, start, comparison, solution, instead, notice } = reply;
  if (fill && dataForm.says(entryAsked)) {
    dataForm.fill(fill);
    entryAsked = dataForm.entry;
  }
  if (reply.state) showState(reply.state);
  if (start || comparison || solution || instead) showView(reply);
  if (notice === undefined) return;
  [unanswered, behind] = [unanswered, behind].map((count) => Math.max(0, count - 1));
  byId("stage").ariaBusy = String(unanswered > 0);
  showProblem(notice);
  if (notice && !state) byId("stage").replaceChildren();
  if (!unanswered) showMenus();
}

/** @param {string} text */
function showProblem(text) {
  byId("problem").textContent = text;
  dataForm.box.ariaInvalid = String(Boolean(text));
  if (text) byId("problem").scrollIntoView({ block: "nearest" });
}

/** @param {State} now */
function showState(now) {
  if (behind === 1) behind = 0;
  // New data gets a history entry, so that the browser's Back button returns to the data before.
  const isElsewhere = now.isNew && !behind && state && now.address !== state.address;
  if (isElsewhere) history.pushState(null, "", location.href);
  state = now;
  dataForm.follow(now.entry);
  byId("summary").textContent = now.summary;
  byId("copied").textContent = "";
  for (const button of viewButtons) button.ariaPressed = String(button.value === now.view);
  if (unanswered < 2) showMenus();
  moveTo(now.isNew ? { step: 0, into: 0 } : place);
}

function showMenus() {
  for (const [action, { title, options, chosen }] of Object.entries(state?.menus ?? {})) {
    showMenu(byId("menus"), title, options, chosen, (name) => tell({ action, name }));
  }
}

/** @param {Reply} reply */
function showView({ start, comparison, solution, instead }) {
  const stage = byId("stage");
  closeView();
  closeView = () => {};
  showPad(false);
  if (start) {
    const channel = new Channel(python, start, stage, start.name === "quiz" ? undefined : moveTo);
    closeView = () => channel.close();
  } else if (comparison) {
    /** @type {Player} */
    const player = new Player(stage, () => moveTo(player.place));
    player.load(comparison, () => ({ step: place.step, into: 0 }));
    closeView = () => player.pause();
  } else if (solution) showSolution(stage, solution);
  else stage.replaceChildren(make("p", { className: "instead", textContent: instead }));
  if (state?.isNew) byId(byId("bar").offsetTop ? toShow : "bar").scrollIntoView();
}

/** @param {boolean} shows */
function showPad(shows) {
  byId("pad").hidden = !shows;
  byId("stage").hidden = shows;
}

// Shows what the address asks for. The six points' replies came with the page, so they need not
// wait for Python.
function openAddress() {
  addressShown = location.hash;
  const address = addressShown.slice(1);
  const fields = new URLSearchParams(address.slice(0, MOST_BYTES));
  const rest = address.replace(/(^|&)(step|beat)=[^&]*/g, "");
  const isOpening = !state && ["", OPENING.find((reply) => reply.state)?.state?.address].includes(rest);
  place = placeIn(fields, 0);
  if (isOpening) {
    python.ask("page", { action: "open", address }, place, true);
    for (const reply of OPENING) python.hear({ ...reply, start: reply.start && { ...reply.start, place } });
    return;
  }
  if (!state) {
    dataForm.box.value = fields.get("data") ?? dataForm.box.value;
    byId("stage").replaceChildren(python.gauge());
    byId("bar").scrollIntoView();
  }
  tell({ action: "open", address });
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  try {
    tell({ action: "file", base64: await inBase64(file, MOST_BYTES) });
  } catch {
    showProblem(`"${file.name}" can't be opened. Drop one text file.`);
  }
}

async function copyLink() {
  const copied = byId("copied");
  if (state?.address === null) copied.textContent = "This data is too long for a link.";
  else if (dataForm.isEdited) copied.textContent = "Press Cluster first, for a link to this data.";
  else {
    try {
      await navigator.clipboard.writeText(location.href);
      copied.textContent = "Copied.";
    } catch {
      copied.textContent = "Copy the address from your browser's bar.";
    }
  }
}

function listenToPage() {
  const form = required(dataForm.box.form);
  const chooser = /** @type {HTMLInputElement} */ (byId("file"));
  form.onsubmit = (event) => {
    event.preventDefault();
    tell({ action: "read", ...dataForm.entry });
  };
  dataForm.box.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  };
  examples.onchange = () => tell({ action: "example", name: examples.value });
  dataForm.box.oninput = () => (examples.value = "");
  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => openFile(chooser.files?.[0]).then(() => (chooser.value = ""));
  document.ondragover = (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  };
  byId("draw").onclick = () => {
    showProblem("");
    showPad(true);
    startPad(required(byId("pad").querySelector("svg")), (text) => dataForm.fill({ text, options: {} }));
    byId("bar").scrollIntoView();
  };
  byId("done").onclick = () => form.requestSubmit();
  byId("practice").onclick = () => tell({ action: "practice" });
  byId("copy").onclick = copyLink;
  for (const button of viewButtons) {
    button.onclick = () => {
      const isNew = dataForm.isEdited || !state;
      const view = button.value;
      tell(isNew ? { action: "read", ...dataForm.entry, view } : { action: "view", name: view });
    };
  }
  addEventListener("hashchange", openAddress);
}

python.listeners.set("page", hearPython);
byId("status").append(python.gauge());
listenToPage();
openAddress();
