// Finding a student on the roster: to give them the word, to choose them, or to take the register.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";
import { GroupBadge } from "../parts.js";
import { groupName } from "../phrases.js";
import { Press } from "../keys.js";

const MOST_PICKS = 6;
const MOST_LISTED = 100;

const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function studentsOf({ roster, roll }) {
  return roster.flatMap(([seat, name, group, isEnrolled]) => {
    const present = (roll[seat] ?? ".") !== ".";
    return present || isEnrolled ? [{ seat, name, group, present }] : [];
  });
}

const wordsOf = (text) => fold(text).match(/[^\s,-]+/g) ?? [];

/** Whole words come first, then their beginnings: "ana" means Ana before Anabel and Mariana. */
function matching(students, typed) {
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

/** Enter picks the first match. */
export function StudentSearch({ students, label, onPick, hotkey, listsAll, ifNone }) {
  const [typed, setTyped] = useState("");
  const found = typed.trim() || listsAll ? matching(students, typed) : [];
  const pick = (student) => {
    setTyped("");
    document.activeElement.blur();
    onPick(student.seat);
  };
  const submit = (event) => {
    event.preventDefault();
    const text = event.target.elements.name.value;
    const [first] = text.trim() ? matching(students, text) : [];
    if (first) pick(first);
  };
  return html`
    <form class="stack tight" onSubmit=${submit}>
      <label class="field">
        <span>${label} ${hotkey && html`<kbd aria-hidden="true">${hotkey.toUpperCase()}</kbd>`}</span>
        <input name="name" type="search" value=${typed} data-key=${hotkey} autocomplete="off"
          placeholder=${gettext("Type part of a name")} onInput=${(event) => setTyped(event.target.value)} />
      </label>
      <div class="picks">
        ${found.slice(0, MOST_PICKS).map(
          (student) => html`
            <button type="button" key=${student.seat} onClick=${() => pick(student)}>
              <span>${student.name}</span> <${GroupBadge} group=${student.group} />
            </button>`,
        )}
        ${typed.trim() && !found.length && html`<p class="muted">${ifNone}</p>`}
      </div>
    </form>`;
}

export function Replacement({ leaving, students, view, offer, act, onClose }) {
  const replace = offer("replace", { seat: leaving.seat });
  const others = students.filter(
    ({ seat, group, present }) =>
      present && group === leaving.group && !view.representatives[group].includes(seat),
  );
  const send = async (action) => (await act(action)) && onClose();
  return html`
    <${Dialog} title=${format(gettext("Replace %(name)s"), leaving)} onClose=${onClose}>
      <${Press} class="primary" action=${replace} act=${send} stays>${gettext("Draw someone by lot")}<//>
      <${StudentSearch} students=${others} label=${gettext("Or choose")} listsAll
        ifNone=${gettext("Nobody present has that name.")}
        onPick=${(by) => replace && send({ ...replace, by })} />
    <//>`;
}

/** A closed menu would take a clicker's key or a shortcut's letter for a new choice. */
function keepChoice(event) {
  const isStray = /^(\S|Page.+|Arrow.+|Home|End)$/.test(event.key);
  if (isStray && !(event.altKey || event.ctrlKey || event.metaKey)) event.preventDefault();
}

export function Register({ students, view, offer, act }) {
  const [typed, setTyped] = useState("");
  const found = matching(students, typed);
  const everyone = offer("tick_everyone");
  const tick = (fields) => act({ type: "tick", ...fields });
  const counts = { present: view.present[0] + view.present[1], total: students.length };
  const ungrouped = students.filter(({ group }) => group === null);
  const listed = [...found].sort((a, b) => (b.group === null) - (a.group === null));
  return html`
    <section class="card stack tight register">
      <div class="spread">
        <h2>${gettext("Attendance")}</h2>
        <b>${format(gettext("%(present)s of %(total)s"), counts)}</b>
      </div>
      ${
        view.away > 0 &&
        html`<p class="muted small">
          ${format(ngettext("%(n)s more came on an earlier day, and keeps the mark.", "%(n)s more came on an earlier day, and keep the mark.", view.away), { n: view.away })}
        </p>`
      }
      ${ungrouped.length > 0 && html`<p class="notice warning small">${gettext("Students with no group cannot check in. Give them one below.")}</p>`}
      <input type="search" value=${typed} onInput=${(event) => setTyped(event.target.value)}
        aria-label=${gettext("Find a student")} placeholder=${gettext("Find a student")} />
      <ul class="plain">
        ${listed.slice(0, MOST_LISTED).map(
          ({ seat, name, group, present }) => html`
            <li key=${seat}>
              <label class="check">
                <input type="checkbox" checked=${present} disabled=${!everyone || group === null}
                  onClick=${(event) => {
                    event.preventDefault();
                    tick({ seat, present: !present });
                  }} />
                <span>${name}</span>
              </label>
              <select class="of-group-${group}" value=${group ?? ""} disabled=${!everyone}
                aria-label=${format(gettext("Group of %(name)s"), { name })} onKeyDown=${keepChoice}
                onChange=${(event) => {
                  const chosen = Number(event.target.value);
                  event.target.value = group ?? "";
                  event.target.blur();
                  tick({ seat, present, group: chosen });
                }}>
                ${group === null && html`<option value="" disabled>${gettext("No group")}</option>`}
                ${[0, 1].map((each) => html`<option value=${each}>${groupName(each)}</option>`)}
              </select>
            </li>`,
        )}
      </ul>
      ${found.length > MOST_LISTED && html`<p class="muted small">${gettext("Search to find the others.")}</p>`}
      <${Press} class="small" action=${counts.present < counts.total && everyone} act=${act}>
        ${gettext("Mark everyone present")}
      <//>
    </section>`;
}
