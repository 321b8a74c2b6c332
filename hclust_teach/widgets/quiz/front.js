// The quiz. Python holds the answers, and sends only what the student may see.

import { make, required, rowOf, targetOf } from "../../player/dom.js";
import { isForHost } from "../../player/keys.js";
import { Player } from "../../player/player.js";
import { Line } from "../line.js";
/** @import { Message, Model, QuizScene } from "../../player/types.js" */

const FORM = `
<div class="hct-answers"><span class="hct-fields"></span>
  <button type="button" class="hct-check">Check</button>
  <button type="button" class="hct-decline">No point moves</button>
  <button type="button" class="hct-hint">Hint</button>
  <button type="button" class="hct-show">Show me</button>
  <button type="button" class="hct-again">Start again</button>
</div>
<div class="hct-feedback" aria-live="polite"></div>`;

/**
 * Wraps a handler so that it ignores a double click's second click, and a key held down. Either
 * would answer the next question.
 * @template {UIEvent & { repeat?: boolean }} E
 * @param {(event: E) => void} act
 * @returns {(event: E) => void}
 */
function once(act) {
  return (event) => {
    if (event.detail <= 1 && !event.repeat) act(event);
  };
}

/**
 * A labelled box for a number. It asks for no number pad, because an iPhone's has no minus key.
 * @param {string} name
 * @param {string} value
 */
function field(name, value = "") {
  const label = make("label", { textContent: `${name} = ` });
  label.append(make("input", { type: "text", value, size: 6, ariaLabel: name }));
  const row = make("span", { className: "hct-field" });
  row.append(label, make("span", { className: "hct-verdict" }));
  return row;
}

/** @param {{ model: Model, el: HTMLElement }} host */
export function renderQuiz({ model, el }) {
  /** @type {Player<QuizScene>} */
  const player = new Player(el);
  const line = new Line(model, player, () => {});
  /** @type {string | null | undefined} The question that the form was made for. */
  let asked;
  /** @param {string} name */
  const find = (name) => player.find(name);
  const inputs = () => [...find("fields").querySelectorAll("input")];
  const check = () => send("answer", inputs().map((input) => input.value));
  player.root.classList.add("hct-quiz");
  find("controls").hidden = true;
  find("controls").after(find("caption"), make("div", { innerHTML: FORM }));
  find("check").onclick = once(check);
  // Enter goes on to the next empty box, and checks the row once there is none.
  find("fields").onkeydown = once((event) => {
    if (event.key !== "Enter" || isForHost(event)) return;
    const empty = inputs().find((input) => !input.value);
    if (empty) empty.focus();
    else check();
  });
  find("fields").oninput = showRemarks;
  find("decline").onclick = once(() => send("answer", null));
  for (const action of ["hint", "show", "again"]) find(action).onclick = once(() => send(action));
  find("answers").onkeydown = (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  };

  const pick = once((event) => {
    const { quiz } = player.scene;
    /** @type {HTMLTableCellElement | null} */
    const cell = targetOf(event).closest("tbody td, tbody th");
    if (!cell || !quiz.question || quiz.fields.length) return;
    if (cell.matches("th") && !quiz.byRow) return;
    send("answer", [rowOf(cell).sectionRowIndex, cell.cellIndex - 1]);
  });
  find("table").onclick = pick;
  find("table").onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key) || isForHost(event)) return;
    event.preventDefault();
    pick(event);
  };

  /**
   * @param {string} action
   * @param {Message["reply"]} [reply]
   */
  function send(action, reply) {
    line.send({ action, reply, turn: player.scene.quiz.turn });
  }

  // A mark or a message shows only while the boxes hold the text that it is about.
  function showRemarks() {
    const { quiz } = player.scene;
    const remarks = find("fields").querySelectorAll(".hct-verdict");
    inputs().forEach((input, i) => {
      const verdict = input.value === quiz.judged[i] ? quiz.verdicts[i] : undefined;
      let said = "";
      if (verdict) said = verdict.correct ? "✓" : `✗ ${verdict.message}`;
      input.ariaInvalid = String(verdict?.correct === false);
      input.ariaDescription = said;
      remarks[i].textContent = said;
    });
    const holds = quiz.typed.every((text, i) => text === inputs()[i].value);
    const feedback = holds ? quiz.feedback : "";
    // The text is set only when it changes, or a screen reader would read it out with each key.
    if (find("feedback").textContent !== feedback) find("feedback").textContent = feedback;
    find("feedback").dataset.mood = holds ? quiz.mood : "";
  }

  /** @param {boolean} isNew */
  function showForm(isNew) {
    const { quiz } = player.scene;
    if (isNew) {
      // After a reload, the boxes get back what was last checked.
      const fields = quiz.fields.map((name, i) => field(name, quiz.typed[i] ?? quiz.judged[i]));
      find("fields").replaceChildren(...fields);
    }
    find("fields").classList.toggle("hct-judged", quiz.verdicts.length > 0);
    player.root.classList.toggle("hct-picking", Boolean(quiz.question) && !quiz.fields.length);
    find("check").hidden = !quiz.fields.length;
    find("decline").hidden = !quiz.canDecline;
    find("hint").hidden = !quiz.question;
    find("show").hidden = !quiz.question;
    find("again").hidden = Boolean(quiz.question);
    showRemarks();
  }

  async function load() {
    const cell = player.focused?.closest("td");
    const tried = cell && { row: rowOf(cell).rowIndex, column: cell.cellIndex };
    const scene = await player.load(model.get("_packed"));
    if (!scene) return;
    const isNew = scene.quiz.question !== asked;
    asked = scene.quiz.question;
    player.keepingFocus(() => showForm(isNew));
    if (!player.focused) return;
    // The keyboard goes on from the next box to fill in, or from the cell that was just tried.
    const { judged, verdicts } = scene.quiz;
    const box = inputs().find(
      ({ value }, i) => isNew || (verdicts[i] && !(verdicts[i].correct && value === judged[i])),
    );
    if (box) box.focus({ preventScroll: true });
    else if (tried && !isNew) {
      const table = required(find("table").querySelector("table"));
      table.rows[tried.row]?.cells[tried.column]?.focus({ preventScroll: true });
    }
  }

  line.on("change:_packed", load);
  load();
  return () => line.close();
}
