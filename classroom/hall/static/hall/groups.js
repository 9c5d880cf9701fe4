// Groups 0 and 1, and their points.
import { html } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";

export const groupName = (group) => format(gettext("Group %(group)s"), { group });
export const points = (n) => format(ngettext("%(n)s point", "%(n)s points", n), { n });

/** Those who tie share a place. */
export const placeOf = (score, leaders) => leaders.findIndex(([, each]) => each === score) + 1;

export function winnerLine([even, odd]) {
  if (even === odd) return gettext("It is a draw");
  return format(gettext("Group %(group)s wins"), { group: even > odd ? 0 : 1 });
}

export function GroupBadge({ group }) {
  return html`<span class="badge group-${group}">${groupName(group)}</span>`;
}

export function Scores({ scores }) {
  return html`
    <dl class="group-scores">
      ${scores.map(
        (score, group) => html`
          <div class="of-group-${group}"><dt>${groupName(group)}</dt><dd>${score}</dd></div>`,
      )}
    </dl>`;
}
