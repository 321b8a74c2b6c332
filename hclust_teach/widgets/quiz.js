// The quiz. Python holds the answers, and sends only what the student may see.

const FORM = `
<div class="hct-answers"><span class="hct-fields"></span>
  <button type="button" class="hct-check">Check</button>
  <button type="button" class="hct-decline">No point moves</button>
  <button type="button" class="hct-hint">Hint</button>
  <button type="button" class="hct-show">Show me</button>
  <button type="button" class="hct-again">Start again</button>
</div>
<div class="hct-feedback" aria-live="polite"></div>`;

function render({ model, el }) {
  const player = new Player(el);
  const { root, find } = player;
  let quiz;
  const line = new Line(model, player, () => {});
  const send = (action, reply) => line.send({ action, reply, turn: quiz.turn });
  const inputs = () => [...root.querySelectorAll(".hct-fields input")];
  const check = () => send("answer", inputs().map((input) => input.value));
  // The second click of a double click, or a key held down, would answer the next question.
  const once = (act) => (event) => void (event.detail > 1 || event.repeat || act(event));
  root.classList.add("hct-quiz");
  find("controls").hidden = true;
  find("controls").after(make("div", { innerHTML: FORM }));
  find("check").onclick = once(check);
  // Enter goes on to the next empty box, and checks the row once there is none.
  find("fields").onkeydown = once((event) => {
    if (event.key !== "Enter" || isForHost(event)) return;
    const empty = inputs().find((input) => !input.value);
    empty ? empty.focus() : check();
  });
  find("decline").onclick = once(() => send("answer", null));
  for (const action of ["hint", "show", "again"]) find(action).onclick = once(() => send(action));
  find("answers").onkeydown = (event) => void (event.repeat && event.key === "Enter" && event.preventDefault());

  const pick = once((event) => {
    const cell = event.target.closest("tbody td, tbody th");
    if (!cell || !quiz.question || quiz.fields.length || (cell.matches("th") && !quiz.byRow)) return;
    send("answer", [cell.parentElement.sectionRowIndex, cell.cellIndex - 1]);
  });
  find("table").onclick = pick;
  find("table").onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key) || isForHost(event)) return;
    event.preventDefault();
    pick(event);
  };

  function field(name) {
    const label = make("label", { textContent: `${name} = ` });
    label.append(make("input", { type: "text", inputMode: "decimal", size: 6, ariaLabel: name }));
    const row = make("span", { className: "hct-field" });
    row.append(label, make("span", { className: "hct-verdict" }));
    return row;
  }

  function showForm(isNew) {
    if (isNew) find("fields").replaceChildren(...quiz.fields.map(field));
    inputs().forEach((input, i) => {
      const verdict = quiz.verdicts[i];
      const said = !verdict ? "" : verdict.correct ? "✓" : `✗ ${verdict.message}`;
      input.ariaInvalid = verdict?.correct === false;
      input.ariaDescription = input.parentElement.nextSibling.textContent = said;
    });
    root.classList.toggle("hct-picking", Boolean(quiz.question) && !quiz.fields.length);
    find("check").hidden = !quiz.fields.length;
    find("decline").hidden = !quiz.canDecline;
    find("hint").hidden = find("show").hidden = !quiz.question;
    find("again").hidden = Boolean(quiz.question);
    find("feedback").textContent = quiz.feedback;
    find("feedback").dataset.mood = quiz.mood;
  }

  async function load() {
    const cell = player.focused?.closest("td");
    const [row, column] = cell ? [cell.parentElement.rowIndex, cell.cellIndex] : [];
    const scene = await player.load(model.get("_packed"));
    if (!scene) return;
    const isNew = scene.quiz.question !== quiz?.question;
    quiz = scene.quiz;
    player.keepingFocus(() => showForm(isNew));
    if (!player.focused) return;
    // The keyboard goes on from the next box to fill in, or from the cell that was just tried.
    const box = inputs().find((input) => isNew || input.ariaInvalid === "true");
    const tried = cell && !isNew ? find("table").querySelector("table").rows[row]?.cells[column] : null;
    (box ?? tried)?.focus({ preventScroll: true });
  }

  line.on("change:_packed", load);
  load();
  return () => line.close();
}

export default { render };
