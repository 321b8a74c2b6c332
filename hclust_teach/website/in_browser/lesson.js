// A lesson's page: pictures of quizzes and points come to life, and exercises can be checked.

import { make, required } from "../../player/dom.js";
import { Channel } from "./channel.js";
import { Python } from "./python.js";

/** @type {Python | undefined} */
let lessonsPython;
// A page that has only exercises loads Python once somebody begins one.
const startedPython = () => (lessonsPython ??= new Python("lesson.LessonHost"));

/** @type {NodeListOf<HTMLElement>} */
const stills = document.querySelectorAll(".hct-still[data-recipe]");
for (const [i, still] of stills.entries()) {
  const python = startedPython();
  const words = required(still.querySelector("p"));
  words.replaceChildren(python.gauge());
  python.listeners.set(`still ${i}`, ({ start, notice }) => {
    if (notice) words.textContent = notice;
    if (!start) return;
    const host = make("div", {});
    still.before(host);
    host.append(still); // The player takes its place.
    new Channel(python, start, host);
  });
  python.ask(`still ${i}`, { action: "start", recipe: still.dataset.recipe });
}

/** @type {NodeListOf<HTMLFormElement>} */
const checks = document.querySelectorAll("form.check");
for (const [i, form] of checks.entries()) {
  const boxes = [...form.querySelectorAll("input")];
  const said = required(form.querySelector("output"));
  // Each check has a name of its own, so that a late verdict can't mark a newer answer.
  let [checkName, checksMade] = ["", 0];
  /** @param {HTMLInputElement[]} changed */
  const forgetVerdicts = (changed) => {
    lessonsPython?.listeners.delete(checkName);
    said.replaceChildren();
    for (const box of changed) mark(box, null);
  };
  for (const box of boxes) box.addEventListener("input", () => forgetVerdicts([box]));
  // A browser may keep the page for its Back button, and empty the boxes meanwhile.
  addEventListener("pagehide", () => forgetVerdicts(boxes));
  form.addEventListener("focusin", startedPython);
  form.onsubmit = (event) => {
    event.preventDefault();
    const python = startedPython();
    python.listeners.delete(checkName);
    checkName = `check ${i}.${++checksMade}`;
    said.replaceChildren(python.gauge());
    python.listeners.set(checkName, ({ verdicts, notice }) => {
      if (notice) said.textContent = notice;
      if (!verdicts) return;
      verdicts.forEach(([isRight], k) => mark(boxes[k], isRight));
      said.textContent = (verdicts.find(([isRight]) => !isRight) ?? verdicts[0])[1];
    });
    const answers = boxes.map((box) => [box.value, box.dataset.right]);
    python.ask(checkName, { action: "check", answers });
  };
}

/**
 * @param {HTMLInputElement} box
 * @param {boolean | null} isRight Null for an answer that has not been checked.
 */
function mark(box, isRight) {
  const sign = required(box.nextElementSibling);
  if (isRight === null) [box.ariaInvalid, sign.textContent] = [null, ""];
  else [box.ariaInvalid, sign.textContent] = [String(!isRight), isRight ? "✓" : "✗"];
}
