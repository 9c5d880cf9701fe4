import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { Player } from "/static/tables/player.js";

/** Bulls by player and round, the leader first, as far as `scene` has shown them. */
export function ScoreSheet({ table: { view, seats }, scene }) {
  const { totals } = scene;
  const earlier = view.sheet.slice(0, scene.round - 1);
  const latest = totals.map((total, seat) =>
    earlier.reduce((rest, round) => rest - round[seat], total),
  );
  const rounds = earlier.length === 0 ? [] : [...earlier, latest];
  const ranked = [...seats].sort((a, b) => totals[a.number] - totals[b.number]);
  const winners = scene.kind === "rest" ? view.winners : [];
  return html`
    <div class="scroll t6-sheet" tabindex="0" role="group" aria-label=${gettext("Score sheet")}>
      <table>
        <thead>
          <tr>
            <th scope="col">${gettext("Player")}</th>
            ${rounds.map((_, index) => html`<th scope="col" class="number" aria-label=${format(gettext("Round %(round)s"), { round: index + 1 })}>${index + 1}</th>`)}
            <th scope="col" class="number">${gettext("Bulls")}</th>
          </tr>
        </thead>
        <tbody>
          ${ranked.map(
            (seat) => html`
              <tr class=${classes({ own: seat.number === view.seat })}>
                <th scope="row">
                  <${Player} seat=${seat} note=${winners.includes(seat.number) ? `★ ${pgettext("take6", "Winner")}` : undefined} />
                </th>
                ${rounds.map((round) => html`<td class="number muted">${round[seat.number]}</td>`)}
                <td class="number"><b>${totals[seat.number]}</b></td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
}

export function endingRule({ options }) {
  if (options.single_round) return gettext("One round. The fewest bulls win.");
  const message = gettext(
    "The game ends after a round in which someone reaches %(limit)s. The fewest bulls win.",
  );
  return format(message, options);
}
