import { html, useEffect } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { GroupBadge, points, Scores } from "/static/hall/groups.js";
import { page } from "/static/hall/live.js";
import { CheckIn, PhoneFrame } from "/static/hall/phone.js";
import { mount } from "../live.js";
import { Heard, Minute, Term } from "../parts.js";
import { headline, isInTurn, narration, verdictLine } from "../phrases.js";
import { Asking } from "./asking.js";
import { HandButton } from "./hand.js";
import { useFitToSight } from "./in-sight.js";
import { ownVerdict, Recall, SilentGuess, SilentVerdict } from "./silent.js";

function Phone(props) {
  const { view, scene } = props;
  const { me } = view;
  const isPresent = me.group !== null;
  const nameOf = (seat) => view.names[seat] ?? "";
  const said = {
    answers: gettext("You have the word"),
    asks: scene.phase === "writing" && gettext("You ask. Choose up to 8 clues"),
  }[me.standing];
  const told = [ownVerdict(me), narration(scene, nameOf, view)].filter(Boolean).join(" ");
  useAnnouncement(isPresent && (said || told));
  const Body = bodyFor(view, scene);
  return html`
    <${PhoneFrame} isPresent=${isPresent} own=${html`<${GroupBadge} group=${me.group} /> <b>${points(me.points)}</b>`}>
      ${isPresent && !view.card && html`<${Scores} scores=${scene.scores} />`}
      <${Body} ...${props} nameOf=${nameOf} />
    <//>`;
}

function bodyFor({ me, card, has_code }, scene) {
  if (scene.phase === "over") return Over;
  if (me.standing === "no_group") return NoGroup;
  if (me.group === null) return has_code === false ? NoPhones : CheckIn;
  if (card) return Asking;
  if (me.standing === "answers") return YourWord;
  return isInTurn(scene) && me.standing !== "asks" ? Guessing : Between;
}

function NoGroup() {
  return html`
    <main class="stage">
      <h1>${gettext("You have no group yet")}</h1>
      <p class="muted">${gettext("Ask your teacher for one. This page moves on by itself.")}</p>
    </main>`;
}

function NoPhones() {
  return html`
    <main class="stage">
      <h1>${gettext("This quiz is played without phones")}</h1>
      <p class="muted">${gettext("Your teacher takes attendance. To answer, raise your hand.")}</p>
    </main>`;
}

function Between({ view, scene, offer, act, nameOf }) {
  const { me } = view;
  const volunteer = offer("volunteer");
  return html`
    <main class="stage">
      ${
        view.revealed &&
        html`<div class="card reveal">
          <p class="muted">${gettext("The term was")}</p>
          <${Term} term=${{ text: view.revealed }} />
          <p class=${me.standing === "guessed" ? "gain" : ""}>
            ${
              me.standing === "guessed"
                ? `${gettext("You got it!")} +${scene.worth}`
                : verdictLine(scene, nameOf)
            }
          </p>
        </div>`
      }
      <${SilentVerdict} me=${me} />
      ${scene.phase === "gathering" && html`<span class="tick" aria-hidden="true">✓</span>`}
      <h1>${betweenTitle(scene, nameOf)}</h1>
      ${scene.phase === "gathering" && page.student && html`<p class="lead">${page.student}</p>`}
      ${me.represents && html`<p class="notice">${gettext("You represent your group. When it asks, the term appears here: keep it to yourself.")}</p>`}
      ${scene.phase === "gathering" && html`<p class="muted">${gettext("Two students from each group will give the clues. Volunteers go first.")}</p>`}
      ${
        volunteer &&
        html`<button class="big ${me.volunteers ? "" : "primary"}" onClick=${() => act(volunteer)}>
          ${me.volunteers ? gettext("Stop volunteering") : gettext("Volunteer to give clues")}
        </button>`
      }
    </main>`;
}

function betweenTitle(scene, nameOf) {
  const own = { gathering: gettext("You are in"), chosen: gettext("About to start") }[scene.phase];
  return (!scene.paused && own) || headline(scene, nameOf);
}

function Guessing({ view, scene, offer, act, nameOf }) {
  const worth = scene.worth && format(gettext("For %(points)s"), { points: points(scene.worth) });
  useFitToSight();
  return html`
    <main class="guessing">
      <div class="stage">
        <p class="muted small">${[view.topic, worth].filter(Boolean).join(" · ")}</p>
        <h1>${headline(scene, nameOf)}</h1>
        <${Minute} scene=${scene} />
        <${Heard} words=${scene.heard} />
      </div>
      ${
        view.recall
          ? html`<${Recall} key=${view.recall.description} answer=${offer("recall")} ...${{ view, act }} />`
          : html`<${SilentGuess} key=${scene.heard[0]} standing=${view.me.silent} guess=${offer("guess")} act=${act} />`
      }
      <${HandButton} raise=${offer("raise_hand")} standing=${view.me.standing}
        isTaken=${scene.phase === "answering"} act=${act} />
    </main>`;
}

function YourWord({ scene }) {
  useEffect(() => {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  }, []);
  return html`
    <main class="stage your-word">
      <h1>${gettext("You have the word")}</h1>
      <p>${gettext("Say the term out loud.")}</p>
      <${Heard} words=${scene.heard} />
    </main>`;
}

function Over({ view, scene, nameOf }) {
  return html`
    <main class="stage">
      ${view.place && html`<span class="medal place-${view.place}" aria-hidden="true">${view.place}</span>`}
      <h1>${gettext("The quiz is over")}</h1>
      ${view.place && html`<p class="lead"><b>${format(gettext("You are number %(place)s, with %(points)s."), { place: view.place, points: points(view.me.points) })}</b></p>`}
      ${view.me.group !== null && html`<p class="lead">${headline(scene, nameOf)}</p>`}
      ${view.revealed && ownVerdict(view.me) && html`<p class="muted">${format(gettext("Last term: %(term)s"), { term: view.revealed })}</p>`}
      <${SilentVerdict} me=${view.me} />
      <a class="button primary big" href=${page.marks}>${gettext("See the marks")}</a>
    </main>`;
}

mount(Phone, "phone");
