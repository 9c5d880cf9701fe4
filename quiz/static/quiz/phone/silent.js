// What a student types beside the quiz: a silent guess, and a term recalled during the minute.
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { useAnnouncement } from "/static/recreo/notices.js";

const LONGEST = 200;

function Field({ label, text, setText, onSend }) {
  const submit = (event) => {
    event.preventDefault();
    if (!text.trim()) return;
    // The field is about to go, and the keyboard with it.
    document.querySelector(".hand").focus({ preventScroll: true, focusVisible: false });
    onSend();
  };
  return html`
    <form class="silent" onSubmit=${submit}>
      <input value=${text} onInput=${(event) => setText(event.target.value)} aria-label=${label}
        placeholder=${label} maxlength=${LONGEST} autocomplete="off" autocapitalize="none"
        spellcheck=${false} enterkeyhint="send" />
      <button>${gettext("Send")}</button>
    </form>`;
}

/** What is half typed stays for the next reading. Give it a `key` for each term. */
export function SilentGuess({ standing, guess, act }) {
  const [text, setText] = useState("");
  const [sent, setSent] = useState("");
  const kept = sent
    ? format(gettext("You guessed “%(text)s”."), { text: sent })
    : gettext("Your guess is in.");
  useAnnouncement(standing === "guessed" && kept);
  if (standing === "guessed") {
    return html`<p class="silent kept muted">${kept} ${gettext("You will know when the turn ends.")}</p>`;
  }
  const onSend = async () => {
    setSent(text.trim());
    if (await act({ ...guess, text })) setText("");
    else setSent("");
  };
  return (
    guess && html`<${Field} label=${gettext("Silent guess")} ...${{ text, setText, onSend }} />`
  );
}

export function Recall({ view: { me, recall }, answer, act }) {
  const [text, setText] = useState("");
  const verdict = {
    recalled: `✓ ${format(gettext("Yes: %(term)s"), recall)}`,
    forgot: `✗ ${format(gettext("It was %(term)s"), recall)}`,
  }[me.silent];
  useAnnouncement(verdict);
  const onSend = () => act({ ...answer, text });
  return html`
    <section class="card recall">
      <h2>${gettext("While you wait: a term that you have played")}</h2>
      <p class="small" tabindex="0">${recall.description}</p>
      ${verdict && html`<b class=${me.silent === "recalled" ? "gain" : "loss"}>${verdict}</b>`}
      ${answer && html`<${Field} label=${gettext("Which term is it?")} ...${{ text, setText, onSend }} />`}
    </section>`;
}

export const ownVerdict = ({ silent }) =>
  ({
    right: gettext("Your silent guess was right."),
    close: gettext("Your silent guess was close, but not right."),
    wrong: gettext("Your silent guess was not right."),
  })[silent];

export function SilentVerdict({ me }) {
  const [style, sign] = { right: ["success", "✓"], close: ["warning", "≈"] }[me.silent] ?? [
    "",
    "✗",
  ];
  return ownVerdict(me) && html`<p class="notice ${style}"><b>${sign} ${ownVerdict(me)}</b></p>`;
}
