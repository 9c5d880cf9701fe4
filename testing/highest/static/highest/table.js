import { html } from "/static/recreo/ui.js";
import { Player } from "/static/tables/player.js";

export default function Highest({ table, act }) {
  const picks = table.legal.filter((action) => action.type === "pick");
  return html`
    <div class="card stack">
      <h2>Round ${table.view.round}</h2>
      ${table.seats.map((seat) => html`<${Player} seat=${seat} note=${`${table.view.scores[seat.number]} won`} />`)}
      <div class="row">
        ${picks.map((pick) => html`<button onClick=${() => act(pick)}>${pick.number}</button>`)}
      </div>
    </div>`;
}
