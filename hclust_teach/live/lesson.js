// A lesson's page: pictures of quizzes and points come to life, and exercises can be checked.

import { make, required } from "../player/dom.js";
import { Channel } from "./channel.js";
import { Python } from "./python.js";

/** @type {Python | undefined} */
let lessonsPython;
// A page that has only exercises loads Python once somebody begins one.
const startedPython = () => (lessonsPython ??= new Python("lesson.Lesson"));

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
  form.addEventListener("focusin", startedPython);
  form.onsubmit = (event) => {
    event.preventDefault();
    const python = startedPython();
    said.replaceChildren(python.gauge());
    python.listeners.set(`check ${i}`, ({ verdicts, notice }) => {
      if (notice) said.textContent = notice;
      if (!verdicts) return;
      verdicts.forEach(([isRight], k) => {
        boxes[k].ariaInvalid = String(!isRight);
        required(boxes[k].nextElementSibling).textContent = isRight ? "✓" : "✗";
      });
      said.textContent = (verdicts.find(([isRight]) => !isRight) ?? verdicts[0])[1];
    });
    const answers = boxes.map((box) => [box.value, box.dataset.right]);
    python.ask(`check ${i}`, { action: "check", answers });
  };
}
