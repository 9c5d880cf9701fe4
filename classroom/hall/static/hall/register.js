// Who is here, and finding them by name.
import { fold } from "/static/recreo/fold.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Press } from "./keys.js";
import { page } from "./live.js";

const MOST_LISTED = 100;

/** A roster's lines are [seat, name, group, enrolled]. The roll has "." for each absent seat. */
export function studentsOf({ roster, roll }) {
  return roster.flatMap(([seat, name, group, isEnrolled]) => {
    const present = (roll[seat] ?? ".") !== ".";
    return present || isEnrolled ? [{ seat, name, group, present }] : [];
  });
}

const wordsOf = (text) => fold(text).match(/[^\s,-]+/g) ?? [];

/** Whole words come first, then their beginnings: "ana" means Ana before Anabel and Mariana. */
export function matching(students, typed) {
  const parts = wordsOf(typed);
  if (!parts.length) return students;
  const closeness = ({ name }) =>
    wordsOf(name).filter((word) => parts.some((part) => word.startsWith(part))).length +
    wordsOf(name).filter((word) => parts.includes(word)).length * 2;
  return students
    .filter(({ name }) => parts.every((part) => fold(name).includes(part)))
    .map((student) => [closeness(student), student])
    .sort(([one], [other]) => other - one)
    .map(([, student]) => student);
}

/** Those who are held up come first, and cannot be ticked. `beside` draws more for a student. */
export function Register({ students, offer, act, isHeldUp = () => false, beside, children }) {
  const [typed, setTyped] = useState("");
  const found = [...matching(students, typed)].sort((a, b) => isHeldUp(b) - isHeldUp(a));
  const everyone = offer("tick_everyone");
  const counts = {
    present: students.filter((each) => each.present).length,
    total: students.length,
  };
  return html`
    <section class="card stack tight register">
      <div class="spread">
        <h2>${gettext("Attendance")}</h2>
        <b>${format(gettext("%(present)s of %(total)s"), counts)}</b>
      </div>
      ${children}
      <input type="search" value=${typed} onInput=${(event) => setTyped(event.target.value)}
        aria-label=${gettext("Find a student")} placeholder=${gettext("Find a student")} />
      <ul class="plain">
        ${found.slice(0, MOST_LISTED).map(
          (student) => html`
            <li key=${student.seat}>
              <label class="check">
                <input type="checkbox" checked=${student.present} disabled=${!everyone || isHeldUp(student)}
                  onClick=${(event) => {
                    event.preventDefault();
                    act({ type: "tick", seat: student.seat, present: !student.present });
                  }} />
                <span>${student.name}</span>
              </label>
              ${beside?.(student)}
            </li>`,
        )}
      </ul>
      ${found.length > MOST_LISTED && html`<p class="muted small">${gettext("Search to find the others.")}</p>`}
      <${Press} class="small" action=${counts.present < counts.total && everyone} act=${act}>
        ${gettext("Mark everyone present")}
      <//>
      ${page.visitors && html`<a class="button quiet small" href=${page.visitors} target="_blank">${gettext("Let in a student of another section")}</a>`}
    </section>`;
}
