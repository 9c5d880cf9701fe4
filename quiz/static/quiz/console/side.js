// Around the console's main panel: the representatives, and what the teacher should know.
import { useNow } from "/static/recreo/clock.js";
import { Press } from "/static/hall/keys.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext, list, ngettext } from "/static/recreo/words.js";
import { GroupBadge } from "/static/hall/groups.js";
import { Replacement } from "./students.js";

export function AnotherDay({ view, offer, act }) {
  const [same, anew] = [true, false].map((same_class) => offer("new_day", { same_class }));
  const now = useNow();
  if (!same || now < view.roll_expires) return null;
  return html`
    <section class="notice warning stack tight">
      <b>${gettext("Attendance was taken in an earlier class. Take it again?")}</b>
      <p>${gettext("Then only those who are here today can play. Whoever came before keeps their mark.")}</p>
      <div class="row">
        <${Press} class="primary" action=${anew} act=${act}>${gettext("Take attendance again")}<//>
        <${Press} action=${same} act=${act}>${gettext("The same students are here")}<//>
      </div>
    </section>`;
}

export function Representatives({ students, view, offer, act, nameOf }) {
  const [leaving, setLeaving] = useState(null);
  if (!view.representatives[0].length) return null;
  return html`
    <section class="card stack tight">
      <h2>${gettext("Representatives")}</h2>
      <ul class="plain sitting">
        ${view.representatives.flatMap((two, group) =>
          two.map((seat) => {
            const name = nameOf(seat);
            return html`
              <li key=${seat}>
                <${GroupBadge} group=${group} /><span>${name}</span>
                ${view.roll[seat] !== String(group) && html`<span class="badge warning">${gettext("Absent")}</span>`}
                ${
                  offer("replace", { seat }) &&
                  html`<button class="quiet small" onClick=${() => setLeaving({ seat, name, group })}>
                    ${gettext("Replace")}<span class="visually-hidden"> ${name}</span>
                  </button>`
                }
              </li>`;
          }),
        )}
      </ul>
      ${leaving && html`<${Replacement} ...${{ leaving, students, view, offer, act }} onClose=${() => setLeaving(null)} />`}
    </section>`;
}

export function Suspicions({ view: { hasty, streaks }, nameOf }) {
  if (!hasty.length && !streaks.length) return null;
  const tooQuick = ([seat, n]) =>
    format(
      ngettext(
        "%(name)s raised a hand too quickly for a person, %(n)s time.",
        "%(name)s raised a hand too quickly for a person, %(n)s times.",
        n,
      ),
      { name: nameOf(seat), n },
    );
  const winning = ([seat, askers, n]) =>
    format(gettext("%(name)s has guessed %(n)s terms from %(askers)s."), {
      name: nameOf(seat),
      askers: list(askers.map(nameOf)),
      n,
    });
  return html`
    <section class="notice warning small stack tight">
      <h2>${gettext("Worth a look")}</h2>
      ${[...hasty.map(tooQuick), ...streaks.map(winning)].map((line) => html`<p>${line}</p>`)}
    </section>`;
}
