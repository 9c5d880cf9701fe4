// Finding a student on the roster: to give them the word, to choose them, or to take the register.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";
import { GroupBadge, groupName } from "/static/hall/groups.js";
import { matching, Register } from "/static/hall/register.js";
import { Press } from "/static/hall/keys.js";

const MOST_PICKS = 6;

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

export function Attendance({ students, view, offer, act }) {
  const isUngrouped = ({ group }) => group === null;
  const groupChoice = ({ seat, name, group, present }) => html`
    <select class="of-group-${group}" value=${group ?? ""} disabled=${!offer("tick_everyone")}
      aria-label=${format(gettext("Group of %(name)s"), { name })} onKeyDown=${keepChoice}
      onChange=${(event) => {
        const chosen = Number(event.target.value);
        event.target.value = group ?? "";
        event.target.blur();
        act({ type: "tick", seat, present, group: chosen });
      }}>
      ${group === null && html`<option value="" disabled>${gettext("No group")}</option>`}
      ${[0, 1].map((each) => html`<option value=${each}>${groupName(each)}</option>`)}
    </select>`;
  return html`
    <${Register} ...${{ students, offer, act }} isHeldUp=${isUngrouped} beside=${groupChoice}>
      ${
        view.away > 0 &&
        html`<p class="muted small">
          ${format(ngettext("%(n)s more came on an earlier day, and keeps the mark.", "%(n)s more came on an earlier day, and keep the mark.", view.away), { n: view.away })}
        </p>`
      }
      ${students.some(isUngrouped) && html`<p class="notice warning small">${gettext("Students with no group cannot check in. Give them one below.")}</p>`}
    <//>`;
}
