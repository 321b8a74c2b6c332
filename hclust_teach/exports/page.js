// A saved page. Its address holds the place: #method=ward&step=3 is the end of step 3, and
// &beat=1 after that is the step's first beat.

/* global PAGE */
import { make, required } from "../player/dom.js";
import { Player } from "../player/player.js";
/** @import { Place } from "../player/player.js" */

let method = PAGE.method;
/** @type {number | undefined} */
let retry;
const host = required(document.querySelector("div"));
const player = new Player(host, () => remember());
const alarm = make("div", { className: "hct-alarm", role: "alert" });
player.find("top").after(alarm);
player.pace = PAGE.pace;

function remember(again = true) {
  const address = new URLSearchParams();
  if (method) address.set("method", method);
  address.set("step", String(player.stage.beat.number));
  if (player.into) address.set("beat", String(player.into));
  clearTimeout(retry);
  try {
    history.replaceState(null, "", `#${address}`);
  } catch {
    // A sandboxed frame never allows this, and Safari only 100 times in 10 seconds.
    if (again) retry = setTimeout(() => remember(false), 10_000);
  }
}

/**
 * Why the page can't show a method that an address names.
 * @param {string} typed
 * @param {string | undefined} named
 */
function refusal(typed, named) {
  const reason = named
    ? `${PAGE.menu[named].text} is not on this page`
    : `There is no method "${typed}"`;
  return `${reason}. This is ${PAGE.menu[PAGE.method].text}.`;
}

/**
 * @param {string} typed A method in any of its spellings, or "" for the page's own.
 * @param {Place} place
 */
function choose(typed, place) {
  const key = typed.toLowerCase().replace(/[ _.-]/g, "");
  const named = Object.hasOwn(PAGE.spellings, key) ? PAGE.spellings[key] : undefined;
  method = named && named in PAGE.scenes ? named : PAGE.method;
  alarm.textContent = typed && method && method !== named ? refusal(typed.slice(0, 40), named) : "";
  player.menu("Method", PAGE.menu, method, async (choice) => {
    await choose(choice, player.place);
    remember();
  });
  return player.load(PAGE.scenes[method], () => place);
}

function follow() {
  const address = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string, usual: number) => number} */
  const count = (name, usual) => Math.max(0, parseInt(address.get(name) ?? String(usual)) || 0);
  const step = count("step", PAGE.step);
  const into = step > 0 ? count("beat", 0) : 0;
  return choose(address.get("method") ?? "", { step: into ? step - 1 : step, into });
}

addEventListener("hashchange", follow);
follow().then(() => player.root.focus({ preventScroll: true, focusVisible: false }));
