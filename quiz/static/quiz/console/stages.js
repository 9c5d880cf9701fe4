// The console's main panel, phase by phase.
import { html } from "/static/recreo/ui.js";
import { format, gettext, list, ngettext, number, pgettext } from "/static/recreo/words.js";
import { ClueField, Clues, Notes, Reading } from "../card.js";
import { HowToCheckIn } from "/static/hall/console.js";
import { GroupBadge, groupName, placeOf, points } from "/static/hall/groups.js";
import { page } from "/static/hall/live.js";
import { Heard, Term } from "../parts.js";
import { guessesLine, headline, verdictLine } from "../phrases.js";
import { hint, Press } from "/static/hall/keys.js";
import { beginnings, Uneven, useSkip } from "../controls.js";
import { ProjectorChoice } from "/static/hall/projecting.js";
import { StudentSearch } from "./students.js";

function Gathering({ view, students, offer, act }) {
  const volunteers = (group) =>
    students.filter((s) => s.present && s.group === group && view.volunteers.includes(s.seat));
  const draw = offer("draw");
  return html`
    <p>${gettext("The class needs the projector's window on the big screen. Keep this one to yourself: it shows the terms.")}</p>
    <${ProjectorChoice}
      keeps=${gettext("Show the projector's view here, with your buttons along the bottom. It never gives the term away: the two who ask tell you whether an answer is right.")}
      shows=${gettext("To see the terms and the clues yourself, first scan this and sign in: the console works on your phone too.")} />
    ${
      view.options.phones === false
        ? html`<p>${gettext("Tick the students who are here. After the draw, you can put volunteers in.")}</p>`
        : html`<${HowToCheckIn} />`
    }
    <div class="tallies">
      ${view.present.map((present, group) => {
        const n = volunteers(group).length;
        return html`
          <div class="of-group-${group}">
            <span>${groupName(group)}</span><b>${present}</b>
            ${view.options.phones !== false && html`<span>${format(ngettext("%(n)s volunteer", "%(n)s volunteers", n), { n })}</span>`}
          </div>`;
      })}
    </div>
    <${Press} class="primary big" hotkey="n" action=${draw} act=${act} stays>
      ${gettext("Draw the representatives")}
    <//>
    ${!draw && html`<p class="muted center">${gettext("Each group needs two students present.")}</p>`}`;
}

function Chosen({ view, offer, act, nameOf }) {
  const starts = beginnings(view, offer);
  if (starts.length === 1) {
    const [{ group, begin }] = starts;
    const told = { name: nameOf(begin.youngest), group };
    return html`
      <p>${format(gettext("%(name)s is the youngest, so group %(group)s starts."), told)}</p>
      <${Press} class="primary big" hotkey="n" action=${begin} act=${act}>${pgettext("quiz", "Begin")}<//>`;
  }
  return html`
    <p>${gettext("Who is the youngest of the four? Their group starts.")}</p>
    <div class="picks">
      ${starts.map(
        ({ group, begin }) => html`
          <${Press} class="big" action=${begin} act=${act}>
            <span>${nameOf(begin.youngest)}</span> <${GroupBadge} group=${group} />
          <//>`,
      )}
    </div>`;
}

function LastTurn({ view, scene, nameOf }) {
  if (!view.revealed) return null;
  const isGuessed = scene.guesser !== undefined;
  return html`
    <${Term} term=${view.revealed} />
    <p class="notice ${isGuessed ? "success" : ""}">
      ${verdictLine(scene, nameOf)}${isGuessed && `: ${points(scene.worth)}`}
    </p>
    <${Guesses} view=${view} />`;
}

function Guesses({ view }) {
  return view.guesses && html`<p class="muted center">${guessesLine(view.guesses)}</p>`;
}

function Ready(props) {
  const n = props.view.terms_left;
  return html`
    <${LastTurn} ...${props} />
    <${Press} class="primary big" hotkey="n" action=${props.offer("spin")} act=${props.act}>
      ${gettext("Spin the wheel")}
    <//>
    <p class="muted center">
      ${props.view.revealed && `${headline(props.scene, props.nameOf)} · `}
      ${format(ngettext("%(n)s term left", "%(n)s terms left", n), { n })}
    </p>`;
}

function Spinning() {
  return html`<p class="muted">${gettext("The clock starts when it stops.")}</p>`;
}

/** With phones, the two who ask move the turn on, and the teacher's buttons are only a fallback. */
function Leave({ view, nameOf, text }) {
  if (view.options.phones === false) return null;
  return html`<p>${format(text, { names: list(view.card.askers.map(nameOf)) })}</p>`;
}

const urge = (view) => (view.options.phones === false ? "primary big" : "");

function Writing({ view, offer, act, nameOf }) {
  const { card, options } = view;
  // With phones, the end of the minute does this.
  const giveUp = options.phones === false && !card.standing.length && offer("finish_card");
  return html`
    <${Leave} ...${{ view, nameOf }}
      text=${gettext("Nothing to press: %(names)s are writing on their phones. You can allow or refuse any word below.")} />
    ${options.phones === false && html`<p>${gettext("Show the term to the two who ask, and type the words that they choose, one by one or with commas.")}</p>`}
    <${ClueField} ...${{ card, offer, act }} takesFocus=${options.phones === false} />
    <${Press} class=${urge(view)} hotkey="n" action=${card.standing.length > 0 && offer("finish_card")}
      act=${act} stays>${gettext("The card is ready")}<//>
    <${Press} hotkey="x" action=${giveUp} act=${act}>
      ${gettext("No valid clue: end the turn")}
    <//>`;
}

function NextWords({ view, scene, offer, act, nameOf, isCovered }) {
  const read = offer("read");
  const reading = { card: view.card, read, act, isCovered, hint: hint("n"), style: urge(view) };
  return html`
    <${Heard} words=${scene.heard} />
    ${
      read &&
      html`<${Leave} ...${{ view, nameOf }}
          text=${gettext("Nothing to press: %(names)s are picking the next words. You can do it for them.")} />
        <${Reading} key=${scene.heard.length} ...${reading} />`
    }
    <${Press} class="primary big" hotkey="n" action=${offer("move_on")} act=${act}>${gettext("End the turn")}<//>`;
}

function GiveWord({ view, scene, students, offer, act }) {
  const give = offer("give_word");
  if (!give) return null;
  const mayAnswer = ({ seat, group, present }) =>
    present && !view.barred.includes(seat) && group === (scene.only_group ?? group);
  return html`
    <${StudentSearch} students=${students.filter(mayAnswer)} hotkey="g"
      ifNone=${gettext("Nobody who may answer now has that name.")}
      label=${gettext("Give the word to")} onPick=${(seat) => act({ ...give, seat })} />`;
}

function Hands(props) {
  const { view, scene, offer, act } = props;
  return html`
    <${Heard} words=${scene.heard} />
    <p class="muted center">
      ${view.options.phones === false ? gettext("Give the word to the first hand that you see.") : gettext("The fastest hand gets the word by itself.")}
    </p>
    <${Press} class="big" hotkey="x" action=${offer("move_on")} act=${act}>
      ${view.card.unread.length ? gettext("No hands: next words") : gettext("No hands: end the turn")}
    <//>
    <${GiveWord} ...${props} />
    <${Guesses} view=${view} />`;
}

function howChosen({ reaction, tied = 1 }) {
  if (reaction === undefined) return gettext("You gave them the word.");
  const seconds = number(Math.round(reaction / 10) / 100);
  return [
    format(gettext("Hand up after %(seconds)s s."), { seconds }),
    tied > 1 && format(gettext("Drawn by lot among %(n)s."), { n: tied }),
  ]
    .filter(Boolean)
    .join(" ");
}

function RunnersUp({ view: { answer }, offer, act, nameOf }) {
  const give = offer("give_word");
  if (!give || !answer.runners_up) return null;
  return html`
    <div class="row runners-up">
      <span class="muted">${gettext("Next hands:")}</span>
      ${answer.runners_up.map(
        (seat) =>
          html`<${Press} class="small" action=${{ ...give, seat }} act=${act}>${nameOf(seat)}<//>`,
      )}
    </div>`;
}

function Answering(props) {
  const { view, scene, offer, act } = props;
  return html`
    <p class="muted"><${GroupBadge} group=${scene.answering_group} /> ${howChosen(view.answer)}</p>
    ${view.answer.hasty && html`<p class="notice warning">${gettext("That hand was too quick for a person. You can give the word to someone else.")}</p>`}
    ${view.says && html`<p class="notice">${format(gettext("The simulated student says: “%(answer)s”"), { answer: view.says })}</p>`}
    ${!props.isCovered && html`<p class="expected">${format(gettext("The answer: %(term)s"), { term: view.card.term.text })}</p>`}
    <div class="verdicts">
      <${Press} class="success big" hotkey="r" action=${offer("right")} act=${act}>
        ${pgettext("an answer", "Right")} +${scene.worth}
      <//>
      <${Press} class="danger big" hotkey="w" action=${offer("wrong")} act=${act}>
        ${pgettext("an answer", "Wrong")}
      <//>
    </div>
    <${RunnersUp} ...${props} />
    <${GiveWord} ...${props} />
    <${Guesses} view=${view} />`;
}

function Over(props) {
  const { view, nameOf } = props;
  return html`
    <${LastTurn} ...${props} />
    <${Uneven} view=${view} />
    <ol>
      ${view.leaders.map(
        ([seat, score]) =>
          html`<li value=${placeOf(score, view.leaders)}>${nameOf(seat)}: ${points(score)}</li>`,
      )}
    </ol>
    ${page.marks && html`<a class="button primary big" href=${page.marks}>${gettext("See the marks")}</a>`}`;
}

/** The term and its clues, which the teacher can cover when others see the screen. */
export function Secret({ view, scene, offer, act, nameOf, isCovered, setCovered }) {
  const { card } = view;
  const [skip, askToSkip] = useSkip({ view, offer, act }, "quiet small");
  return html`
    <section class="card stack secret" aria-label=${gettext("The term's card")}>
      <div class="spread">
        <span class="badge primary">${view.topic}</span>
        <div class="row">
          <button class="quiet small" data-key="h" aria-keyshortcuts="h" onClick=${() => setCovered(!isCovered)}>
            ${isCovered ? gettext("Show the term") : gettext("Hide the term")}${hint("h")}
          </button>
          ${skip}${askToSkip}
        </div>
      </div>
      ${
        !isCovered &&
        html`
          <${Term} term=${card.term} />
          <${Clues} ...${{ card, scene, offer, act }} />
          <${Notes} notes=${card.notes} nameOf=${nameOf} />`
      }
      ${view.out.length > 0 && html`<p class="muted small">${format(gettext("Out: %(names)s"), { names: list(view.out.map(nameOf)) })}</p>`}
    </section>`;
}

export const STAGES = {
  gathering: Gathering,
  chosen: Chosen,
  ready: Ready,
  spinning: Spinning,
  writing: Writing,
  reading: NextWords,
  hands: Hands,
  answering: Answering,
  over: Over,
};
