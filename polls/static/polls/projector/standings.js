// The podium and the race, between questions and at the end.
import { Confetti } from "/static/hall/confetti.js";
import { groupName, placeOf, winnerLine } from "/static/hall/groups.js";
import { Podium } from "/static/hall/projector.js";
import { html } from "/static/recreo/ui.js";
import { format, gettext, ngettext, number } from "/static/recreo/words.js";
import { headline } from "../phrases.js";

function Race({ race }) {
  const most = Math.max(...race) || 1;
  return html`
    <dl class="race">
      ${race.map(
        (mean, group) => html`
          <div class="of-group-${group}" style=${{ "--share": mean / most }}>
            <dt>${groupName(group)}</dt><dd><i /><b>${number(mean)}</b></dd>
          </div>`,
      )}
    </dl>`;
}

export function Standings({ view: { leaders, race }, scene, nameOf }) {
  return html`
    <h1 class="minor">${headline(scene)}</h1>
    <ol class="ranking plain">
      ${leaders.map(
        ([seat, score], row) => html`
          <li class="place-${placeOf(score, leaders)}" style=${{ "--row": leaders.length - row }}>
            <b>${placeOf(score, leaders)}</b><span>${nameOf(seat)}</span>${number(score)}
          </li>`,
      )}
    </ol>
    ${race && html`<${Race} race=${race} />`}`;
}

export function Finale({ view: { leaders, race, present }, scene, nameOf }) {
  const winner = race && race[0] !== race[1] ? Number(race[1] > race[0]) : undefined;
  const figures = [
    format(ngettext("%(n)s question", "%(n)s questions", scene.count), { n: scene.count }),
    format(ngettext("%(n)s person took part", "%(n)s people took part", present), { n: present }),
  ];
  return html`
    <h1 class="banner of-group-${winner}">${race ? winnerLine(race) : gettext("Thank you!")}</h1>
    <p class="muted">${figures.join(" · ")}</p>
    ${leaders.length > 0 && html`<${Podium} leaders=${leaders} nameOf=${nameOf} />`}
    ${race && html`<${Race} race=${race} />`}
    ${(leaders.length > 0 || race) && html`<${Confetti} group=${winner} />`}`;
}
