import { classes, html } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Player } from "/static/tables/player.js";
import { BullCount, Card } from "./cards.js";

const PLAIN_BACK = "/static/take6/back.svg";

export function Seats({ table, scene }) {
  return html`
    <ul class="t6-seats plain" aria-label=${gettext("Players")}>
      ${table.seats.map((seat) => html`<${Seat} key=${seat.number} seat=${seat} view=${table.view} scene=${scene} />`)}
    </ul>`;
}

function Seat({ seat, view, scene }) {
  const { number } = seat;
  const acting = scene.play?.seat === number;
  const taking = acting && scene.kind === "takes";
  return html`
    <li class=${classes("t6-seat", { own: number === view.seat, acting, away: seat.covered })}>
      <${Player} seat=${seat} />
      <${BullCount} count=${scene.totals[number]} />
      <span class="t6-played">
        <${Played} seat=${seat} view=${view} scene=${scene} />
        ${
          taking &&
          html`
            <span class="t6-pile">${scene.play.taken.map((card) => html`<${Card} key=${card} card=${card} bulls=${view.bulls} />`)}</span>
            <b class="t6-cost" aria-hidden="true">+${scene.cost}</b>`
        }
      </span>
    </li>`;
}

function Played({ seat, view, scene }) {
  const shown = scene.waiting.find((play) => play.seat === seat.number);
  if (shown) {
    const label = format(gettext("Played %(card)s"), { card: shown.card });
    return html`<span role="img" aria-label=${label}><${Card} card=${shown.card} bulls=${view.bulls} /></span>`;
  }
  if (scene.kind !== "rest" || view.phase !== "picking") return null;
  return view.picked[seat.number]
    ? html`<img class="t6-back" src=${seat.look.card_back?.art ?? PLAIN_BACK} alt=${gettext("Has picked")} />`
    : html`<span class="t6-thinking" role="img" aria-label=${gettext("Has not picked yet")}>…</span>`;
}
