// A question's key and explanation, beside what the student answered.
import { classes, html } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { letter, Words } from "./question.js";

/**
 * `solution` is the server's key, for the same shuffle as `shown`. `reply` and its `score`, from
 * 0 to 1, are left out where nobody answered, as on a projector.
 */
export function Revealed({ shown, solution, reply, score }) {
  const Rows = { matching: Pairs, ordering: Order }[shown.kind] ?? (shown.choices ? Picks : Typed);
  return html`
    <div class="q-key">
      ${typeof score === "number" && html`<${Verdict} score=${score} />`}
      <${Rows} shown=${shown} solution=${solution} reply=${reply} />
      <${Explanation} solution=${solution} />
    </div>`;
}

export function Explanation({ solution: { explanation } }) {
  return explanation && html`<div class="notice"><${Words} of=${explanation} /></div>`;
}

function Verdict({ score }) {
  if (score >= 1) return html`<p class="notice success"><b>${gettext("That is right.")}</b></p>`;
  if (score <= 0) return html`<p class="notice danger"><b>${gettext("That is not right.")}</b></p>`;
  const partly = format(gettext("Partly right: %(share)s%%"), { share: Math.round(score * 100) });
  return html`<p class="notice warning"><b>${partly}</b></p>`;
}

function Row({ mark, state, note, children }) {
  const [sign, said] = {
    right: ["✓", gettext("Right answer")],
    partly: ["≈", gettext("Partly right")],
    wrong: ["✗", gettext("Not right")],
  }[state] ?? [null, null];
  return html`
    <div class=${classes("q-choice", state)}>
      ${mark && html`<span class="q-mark">${mark}</span>`}
      <div class="q-row">${children}${note && html`<small>${note}</small>`}</div>
      ${sign && html`<b class="q-sign" role="img" aria-label=${said}>${sign}</b>`}
    </div>`;
}

const yours = (text) => format(gettext("Your answer: %(text)s"), { text });

function Picks({ shown, solution, reply }) {
  return shown.choices.map((choice, place) => {
    const isPicked = reply?.picks?.includes(place);
    if (shown.scale && !isPicked) return null;
    const state =
      (solution.picks?.includes(place) && "right") ||
      (solution.partly?.includes(place) && "partly") ||
      (isPicked && solution.picks && "wrong");
    return html`
      <${Row} mark=${!shown.scale && letter(place)} state=${state} note=${isPicked && gettext("Your answer")}>
        <${Words} of=${choice} />
      <//>`;
  });
}

/** The key's own row, with a note of what the student had there instead. */
function Place({ shown, right, given, mark, children }) {
  const isMissed = given !== undefined && given !== right;
  const note = isMissed && `✗ ${yours(shown.choices[given]?.text ?? "—")}`;
  return html`
    <${Row} mark=${mark} state=${isMissed ? "missed" : "right"} note=${note}>
      ${children}<b><${Words} of=${shown.choices[right]} /></b>
    <//>`;
}

function Pairs({ shown, solution, reply }) {
  return solution.picks.map(
    (right, place) => html`
      <${Place} shown=${shown} right=${right} given=${reply?.picks?.[place]}>
        <${Words} of=${shown.prompts[place]} />
      <//>`,
  );
}

function Order({ shown, solution, reply }) {
  return solution.picks.map(
    (right, place) =>
      html`<${Place} shown=${shown} right=${right} given=${reply?.picks?.[place]} mark=${place + 1} />`,
  );
}

function Typed({ shown, solution, reply }) {
  const key = [solution.text, solution.tolerance].filter(Boolean).join(" ± ");
  const point = window.django.get_format("DECIMAL_SEPARATOR");
  return html`
    ${key && html`<${Row} state="right"><b>${shown.kind === "number" ? key.replaceAll(".", point) : key}</b><//>`}
    ${reply?.text && html`<p class="q-words">${yours(reply.text)}</p>`}`;
}
