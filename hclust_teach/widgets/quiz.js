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
  const send = (action, reply) => model.send({ action, reply, turn: quiz.turn });
  const inputs = () => [...root.querySelectorAll(".hct-fields input")];
  root.classList.add("hct-quiz");
  find("controls").hidden = true;
  find("controls").after(make("div", { innerHTML: FORM }));
  find("check").onclick = () => send("answer", inputs().map((input) => input.value));
  // Enter goes on to the next empty box, and checks the row once there is none.
  find("fields").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    const empty = inputs().find((input) => !input.value);
    empty ? empty.focus() : find("check").click();
  };
  find("decline").onclick = () => send("answer", null);
  for (const action of ["hint", "show", "again"]) find(action).onclick = () => send(action);

  function pick(event) {
    const cell = event.target.closest("tbody td, tbody th");
    if (!cell || !quiz.question || quiz.fields.length || (cell.matches("th") && !quiz.byRow)) return;
    send("answer", [cell.parentElement.sectionRowIndex, cell.cellIndex - 1]);
  }
  find("table").onclick = pick;
  find("table").onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), pick(event));

  async function load() {
    const hadFocus = root.contains(document.activeElement);
    const scene = await player.load(model.get("_packed"));
    if (!scene) return;
    const isNew = scene.quiz.question !== quiz?.question;
    quiz = scene.quiz;
    if (isNew) {
      const field = (name) => {
        const label = make("label", { textContent: `${name} = ` });
        label.append(make("input", { type: "text", inputMode: "decimal", size: 6, ariaLabel: name }), make("span"));
        return label;
      };
      find("fields").replaceChildren(...quiz.fields.map(field));
    }
    inputs().forEach((input, i) => {
      input.ariaInvalid = quiz.marks[i] === false;
      input.nextSibling.textContent = { true: " ✓", false: " ✗" }[quiz.marks[i]] ?? "";
    });
    root.classList.toggle("hct-picking", Boolean(quiz.question) && !quiz.fields.length);
    find("check").hidden = !quiz.fields.length;
    find("decline").hidden = !quiz.canDecline;
    find("hint").hidden = find("show").hidden = !quiz.question;
    find("again").hidden = Boolean(quiz.question);
    find("feedback").textContent = quiz.feedback;
    find("feedback").dataset.mood = quiz.mood;
    const next = inputs().find((input) => isNew || input.ariaInvalid === "true");
    if (hadFocus && (next || !root.contains(document.activeElement))) (next ?? root).focus({ preventScroll: true });
  }

  model.on("change:_packed", load);
  el.style.width = "100%";
  load();
  return () => model.off("change:_packed", load);
}

export default { render };
