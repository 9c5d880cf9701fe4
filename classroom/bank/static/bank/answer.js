// The form in which a student answers a question of any kind.
import { html, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { Matching, Ordering, PickOne, Several, Typed } from "./widgets.js";

const WIDGETS = {
  choice: PickOne,
  opinion: PickOne,
  several: Several,
  matching: Matching,
  ordering: Ordering,
  text: Typed,
  number: Typed,
  open: Typed,
};
const TYPING_PAUSE_MS = 1200;

const whole = (reply) => ({ text: reply?.text ?? "", picks: reply?.picks ?? [] });

function gist({ kind }, reply) {
  const { text, picks } = whole(reply);
  return `${text.trim().replace(/\s+/g, " ")}|${kind === "several" ? [...picks].sort() : picks}`;
}

function isComplete(shown, { text, picks }) {
  if (shown.kind === "ordering") return picks.length === shown.choices.length;
  return Boolean(text.trim()) || picks.some((pick) => pick >= 0);
}

/**
 * Calls `onReply({ text })` or `onReply({ picks })`: at a tap if there is one thing to pick, and
 * otherwise from a button with that `label`. With `eager` there is no button, and each change is sent.
 * `saved` is the reply that the server has, and all that a `disabled` form shows.
 * Give each question's form its own `key`.
 */
export function AnswerForm({ shown, saved, onReply, disabled, label, eager }) {
  const Widget = WIDGETS[shown.kind];
  // What has been changed here and is not known to be saved. Without it, the form shows `saved`.
  const [draft, setDraft] = useState(null);
  const reply = whole(disabled ? saved : (draft ?? saved));
  const isSaved = gist(shown, reply) === gist(shown, saved);
  const isReady = !disabled && !isSaved && isComplete(shown, reply);

  const send = ({ text, picks }) => onReply(Widget === Typed ? { text } : { picks });
  const sendDraft = () => isReady && send(reply);
  function change(part) {
    const changed = whole(part);
    setDraft(changed);
    const isAtOnce = Widget === PickOne || (eager && Widget !== Typed);
    if (isAtOnce && isComplete(shown, changed)) send(changed);
  }
  function submit(event) {
    event.preventDefault();
    sendDraft();
  }

  // Another tab's answer is followed, unless something else has been begun here.
  const [lastSaved, setLastSaved] = useState(gist(shown, saved));
  if (lastSaved !== gist(shown, saved)) {
    if (gist(shown, draft) === lastSaved) setDraft(null);
    setLastSaved(gist(shown, saved));
  }
  useEffect(() => {
    const pause = eager && Widget === Typed && setTimeout(sendDraft, TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [reply.text, isReady]);
  const onClose = useRef();
  onClose.current = eager && Widget === Typed ? sendDraft : null;
  useEffect(() => () => onClose.current?.(), []);
  const isHeldBack = saved && !isSaved && Widget !== PickOne && !(eager && isReady);

  return html`
    <form class="q-answer" onSubmit=${submit}>
      <fieldset disabled=${disabled} aria-label=${gettext("Your answer")}>
        <${Widget} shown=${shown} reply=${reply} onChange=${change} onLeave=${eager && sendDraft} />
      </fieldset>
      ${isHeldBack && html`<p class="muted">${gettext("Until this is sent, your earlier answer counts.")}</p>`}
      ${
        Widget !== PickOne &&
        !eager &&
        !disabled &&
        html`<button class="primary big block" aria-disabled=${!isReady}>
          ${label ?? gettext("Send")}
        </button>`
      }
    </form>`;
}
