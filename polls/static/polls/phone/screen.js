import { GroupBadge, points, Scores, winnerLine } from "/static/hall/groups.js";
import { mount, page } from "/static/hall/live.js";
import { CheckIn, PhoneFrame } from "/static/hall/phone.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { html } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { gone, headline, narration } from "../phrases.js";
import { useBallot } from "./ballot.js";
import { Asked } from "./question.js";

function Phone(live) {
  const { view, scene } = live;
  const ballot = useBallot(live);
  useAnnouncement(view.present && narration(view), scene.call);
  const own = html`
    ${view.group !== undefined && html`<${GroupBadge} group=${view.group} />`}
    ${view.points !== undefined && html` <b>${points(view.points)}</b>`}`;
  return html`
    <${PhoneFrame} isPresent=${view.present} own=${own}>
      <${bodyFor(view, scene)} key=${scene.call} ...${live} ballot=${ballot} />
    <//>`;
}

function bodyFor(view, scene) {
  if (scene.phase === "over") return Standing;
  if (!view.invited) return NotInvited;
  if (!view.present) return CheckIn;
  return view.question ? Asked : scene.phase === "gathering" ? Waiting : Standing;
}

function NotInvited() {
  return html`
    <main class="stage">
      <h1>${gettext("This poll is not for you to answer")}</h1>
      <p class="muted">${gettext("Ask your teacher to let you in. This page moves on by itself.")}</p>
    </main>`;
}

function Waiting() {
  return html`
    <main class="stage">
      <span class="tick" aria-hidden="true">✓</span>
      <h1>${gettext("You are in")}</h1>
      ${page.student && html`<p class="lead">${page.student}</p>`}
      <p class="muted">${gettext("The questions will appear here.")}</p>
    </main>`;
}

function Standing({ view: { place, race, present, ...view }, scene }) {
  const isOver = scene.phase === "over";
  const told = place && { place, points: points(view.points) };
  return html`
    <main class="stage">
      ${place && html`<span class="medal place-${place}" aria-hidden="true">${place}</span>`}
      <h1>${headline(scene)}</h1>
      ${place && html`<p class="lead"><b>${format(gettext("You are number %(place)s, with %(points)s."), told)}</b></p>`}
      ${race && isOver && html`<p class="lead">${winnerLine(race)}</p>`}
      ${race && html`<${Scores} scores=${race} />`}
      ${isOver && present && page.answers && html`<a class="button primary big" href=${page.answers}>${gettext("See my answers")}</a>`}
    </main>`;
}

mount(Phone, "phone", gone);
