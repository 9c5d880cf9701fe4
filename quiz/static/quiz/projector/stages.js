// The middle of the projector, phase by phase.
import { useNow } from "/static/recreo/clock.js";
import { classes, html, reducedMotion } from "/static/recreo/ui.js";
import { format, gettext, list, ngettext } from "/static/recreo/words.js";
import { Dial } from "/static/hall/clock.js";
import { groupName, placeOf, points } from "/static/hall/groups.js";
import { Podium, ScanToCheckIn } from "/static/hall/projector.js";
import { Heard, Term } from "../parts.js";
import { guessesLine, headline, verdictLine } from "../phrases.js";
import { Confetti } from "/static/hall/confetti.js";
import { RESTING_MS, Wheel } from "./wheel.js";

const MOST_WORDS = 8;
const MINUTE_MS = 60_000;

function Gathering({ view, invitation, scene, nameOf }) {
  if (!invitation) return html`<h1>${headline(scene, nameOf)}</h1><${HowToPlay} />`;
  return html`<${ScanToCheckIn} arrivals=${view.arrivals} ...${{ invitation, nameOf }} />`;
}

function HowToPlay() {
  return html`
    <p class="muted">
      ${gettext("You will hear the clues two at a time. Be the first hand up, and name the term: the fewer the clues, the more points.")}
    </p>`;
}

function Chosen({ view, scene, nameOf }) {
  return html`
    <h1>${headline(scene, nameOf)}</h1>
    <div class="teams">
      ${view.representatives.map(
        (two, group) => html`
          <section class="of-group-${group}">
            <h2>${groupName(group)}</h2>
            ${two.map((seat) => html`<p key=${seat} class="clamp">${nameOf(seat)}</p>`)}
          </section>`,
      )}
    </div>
    <${HowToPlay} />`;
}

function Reveal({ view, scene, nameOf }) {
  const isGuessed = scene.guesser !== undefined;
  const { text, description = "" } = view.revealed;
  return html`
    <div class=${classes("reveal", { wordy: description.length > 170 || text.length > 18 })}>
      <${Term} term=${view.revealed} />
    </div>
    <h1 class=${classes("banner", isGuessed && `of-group-${scene.guesser_group}`)}>
      <span class="clamp">${verdictLine(scene, nameOf)}</span>
      ${isGuessed && html`<b>+${scene.worth}</b>`}
    </h1>
    ${view.guesses && html`<${HadIt} guesses=${view.guesses} />`}
    <${Leaders} ...${{ view, nameOf }} />
    <p class="muted">${headline(scene, nameOf)}</p>
    ${isGuessed && html`<${Confetti} group=${scene.guesser_group} />`}`;
}

function HadIt({ guesses }) {
  return html`
    <p class="had-it">
      <span class="share" aria-hidden="true"><i style=${{ scale: `${guesses.right / guesses.students} 1` }} /></span>
      ${guessesLine(guesses)}
    </p>`;
}

function Leaders({ view: { leaders }, nameOf }) {
  return html`
    <ol class="leaders plain">
      ${leaders.slice(0, 3).map(
        ([seat, score]) => html`
          <li class="place-${placeOf(score, leaders)}"><span>${nameOf(seat)}</span><b>${score}</b></li>`,
      )}
    </ol>`;
}

function Spin({ view, scene, nameOf }) {
  const now = useNow();
  const hasStopped = scene.until && (reducedMotion() || scene.until - now < RESTING_MS);
  return html`
    <div class="halves">
      <${Wheel} topics=${view.wheel} chosen=${view.topic} until=${scene.until} />
      <h1 class=${classes("clamp", { topic: hasStopped })}>
        ${hasStopped ? view.topic : headline(scene, nameOf)}
      </h1>
    </div>`;
}

function Writing({ view, scene, nameOf }) {
  const whole = view.options.writing_seconds * 1000 || MINUTE_MS;
  return html`
    <div class="halves">
      <${Dial} until=${scene.until} left=${scene.left} whole=${whole} />
      <div class="pile">
        <p class="topic clamp">${view.topic}</p>
        <h1 class="minor">${headline(scene, nameOf)}</h1>
        <${Slots} filled=${view.written} total=${MOST_WORDS} />
      </div>
    </div>`;
}

function Slots({ filled, total }) {
  const label = format(gettext("%(n)s of %(total)s words"), { n: filled, total });
  return html`
    <div class="slots" role="img" aria-label=${label}>
      ${Array.from({ length: total }, (_, n) => html`<i class=${classes({ filled: n < filled })} />`)}
    </div>`;
}

function Guessing({ view, scene, nameOf }) {
  const isLoud = !scene.paused && scene.phase !== "reading";
  const group = scene.answering_group ?? scene.only_group;
  return html`
    ${!scene.heard.length && html`<div class="face-down" aria-hidden="true"><i>?</i><i>?</i></div>`}
    <${Heard} words=${scene.heard} />
    <h1 class=${classes({ banner: isLoud }, group !== undefined && `of-group-${group}`)}>
      <span class="clamp">${headline(scene, nameOf)}</span>
    </h1>
    <div class="stakes">
      <${Slots} filled=${scene.heard.length} total=${scene.words} />
      ${scene.worth && format(gettext("For %(points)s"), { points: points(scene.worth) })}
      ${view.guesses && html`<span class="muted">${guessesLine(view.guesses)}</span>`}
    </div>
    ${
      view.out.length > 0 &&
      html`<p class="muted out">${format(gettext("Out: %(names)s"), { names: list(view.out.map(nameOf)) })}</p>`
    }`;
}

function Winners({ view, scene, nameOf }) {
  const [even, odd] = scene.scores;
  const winner = even === odd ? undefined : Number(odd > even);
  const turns = format(ngettext("%(n)s turn", "%(n)s turns", scene.finished), {
    n: scene.finished,
  });
  const last =
    view.revealed && format(gettext("Last term: %(term)s"), { term: view.revealed.text });
  return html`
    <h1 class="banner of-group-${winner}">${headline(scene, nameOf)}</h1>
    <p class="muted out">${[turns, last, guessesLine(view.guesses)].filter(Boolean).join(" · ")}</p>
    <${Podium} leaders=${view.leaders} nameOf=${nameOf} />
    ${view.leaders.length > 0 && html`<${Confetti} group=${winner} />`}`;
}

export const isCheckingIn = (view, scene) => scene.phase === "gathering" || view.checks_in_again;

export function stageFor(view, scene) {
  if (isCheckingIn(view, scene)) return Gathering;
  const stages = {
    chosen: Chosen,
    ready: view.revealed ? Reveal : Spin,
    spinning: Spin,
    writing: Writing,
    over: Winners,
  };
  return stages[scene.phase] ?? Guessing;
}
