// A saved page. Its address holds the place: #method=ward&step=3 is the end of step 3, and
// &beat=1 after that is the step's first beat.
let method;
let retry;
const player = new Player(document.querySelector("main"), () => remember());
const alarm = make("div", { className: "hct-alarm", role: "alert" });
player.find("top").after(alarm);
player.pace = PAGE.pace;

function remember(again = true) {
  const { beat } = player.stage;
  const place = new URLSearchParams({ ...(method && { method }), step: beat.number, ...(player.into && { beat: player.into }) });
  clearTimeout(retry);
  try {
    history.replaceState(null, "", `#${place}`);
  } catch {
    // A sandboxed frame never allows this, and Safari only 100 times in 10 seconds.
    if (again) retry = setTimeout(() => remember(false), 10_000);
  }
}

// Why the page can't show a method that an address names.
function refusal(typed, named) {
  const reason = named ? `${PAGE.menu[named].text} is not on this page` : `There is no method "${typed}"`;
  return `${reason}. This is ${PAGE.menu[PAGE.method].text}.`;
}

function choose(typed, place) {
  const key = typed?.toLowerCase().replace(/[ _.-]/g, "");
  const named = Object.hasOwn(PAGE.spellings, key) ? PAGE.spellings[key] : undefined;
  method = named in PAGE.scenes ? named : PAGE.method;
  alarm.textContent = typed && method && method !== named ? refusal(typed.slice(0, 40), named) : "";
  player.menu("Method", PAGE.menu, method, (choice) => choose(choice, player.place).then(() => remember()));
  return player.load(PAGE.scenes[method], () => place);
}

function follow() {
  const address = new URLSearchParams(location.hash.slice(1));
  const count = (name, usual) => Math.max(0, parseInt(address.get(name) ?? usual) || 0);
  const step = count("step", PAGE.step);
  const into = step && count("beat", 0);
  return choose(address.get("method"), { step: into ? step - 1 : step, into });
}

addEventListener("hashchange", follow);
follow().then(() => player.root.focus({ preventScroll: true, focusVisible: false }));
