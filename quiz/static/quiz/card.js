// The term's card, which the two who ask share with the teacher.
import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { classes, html, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { page } from "/static/hall/live.js";

const CHECK_AFTER_MS = 200;
// The server takes a list of words, and judges each when it is added.
const LIST = /[,;]/;
const SIGNS = { ok: "✓", suspect: "?", refused: "✕" };

function verdictOf(clue) {
  if (clue.ruling === undefined) return clue.verdict;
  return clue.ruling ? "ok" : "refused";
}

function reasonFor(clue) {
  const ruled = { true: "allowed_by_teacher", false: "refused_by_teacher" }[clue.ruling];
  return format(page.reasons[ruled ?? clue.reason], { word: clue.about ?? "" });
}

export function Clues({ card, scene, offer, act }) {
  return html`
    <ul class="quiz-clues plain" aria-label=${gettext("Clue words")}>
      ${card.clues.map((clue) => {
        const { word } = clue;
        const verdict = verdictOf(clue);
        const remove = offer("remove_clue", { word });
        const rule = offer("rule_on_clue", { word });
        const style = classes(verdict, { heard: scene.heard.includes(word) });
        return html`
          <li key=${word} class=${style}>
            <span class="sign" aria-hidden="true">${SIGNS[verdict]}</span>
            <span class="word">
              <b>${word}</b>
              <small class=${classes({ "visually-hidden": verdict === "ok" })}> ${reasonFor(clue)}</small>
            </span>
            ${
              rule &&
              html`<button class="quiet small" onClick=${() => act(rule)}>
                ${rule.allowed ? gettext("Allow") : gettext("Refuse")}<span class="visually-hidden"> ${word}</span>
              </button>`
            }
            ${
              remove &&
              html`<button class="quiet small remove" onClick=${() => act(remove)}
                aria-label=${format(gettext("Take off “%(word)s”"), { word })}>✕</button>`
            }
          </li>`;
      })}
    </ul>`;
}

export function ClueField({ card, offer, act, takesFocus }) {
  const field = useRef();
  useEffect(() => {
    if (takesFocus) field.current.focus();
  }, []);
  const [typed, setTyped] = useState("");
  const [check, setCheck] = useState(null);
  // Sent and not yet answered. With no connection, this is the only sign that they are not lost.
  const [waiting, setWaiting] = useState([]);
  const word = typed.trim();
  useEffect(() => {
    if (!word || LIST.test(word)) return undefined;
    const timer = setTimeout(async () => {
      const { ok, data } = await api(`${page.api}clue-checks/`, { word });
      if (ok) setCheck(data);
    }, CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [word, card.standing.length]);

  const add = offer("add_clue");
  const submit = async (event) => {
    event.preventDefault();
    // Read from the field, which is ahead of the last drawing when someone types fast.
    const sent = event.target.elements.word.value.trim();
    if (!sent || !add) return;
    event.target.reset();
    setTyped("");
    setWaiting((words) => [...words, sent]);
    const ok = await act({ ...add, word: sent });
    setWaiting((words) => words.filter((each) => each !== sent));
    if (!ok) setTyped((since) => since || sent);
  };
  const shown = check?.word === word && check;
  const count = format(gettext("%(n)s of 8 words"), { n: card.standing.length });
  return html`
    <form class="quiz-entry" onSubmit=${submit}>
      <input ref=${field} name="word" value=${typed} onInput=${(event) => setTyped(event.target.value)} maxlength="400"
        aria-label=${gettext("A clue word")} placeholder=${gettext("A clue word")}
        autocomplete="off" autocapitalize="none" enterkeyhint="send" />
      <button class="primary" disabled=${!add}>${gettext("Add")}</button>
      <p class=${classes("quiz-verdict", shown?.verdict)} role="status">
        ${shown ? `${SIGNS[shown.verdict]} ${shown.reason}` : count}
        ${waiting.length > 0 && ` · ${[...new Set(waiting)].join(", ")}…`}
      </p>
    </form>`;
}

/** Picks the next two words. The first two are picked to begin with. */
export function Reading({ card, read, act, hint, isCovered, style = "primary big" }) {
  const [touched, setTouched] = useState(null);
  const picked = (touched ?? read.words).filter((word) => card.unread.includes(word));
  const toggle = (word) =>
    setTouched(
      picked.includes(word) ? picked.filter((each) => each !== word) : [...picked, word].slice(-2),
    );
  return html`
    <div class="quiz-picks" hidden=${isCovered} role="group" aria-label=${gettext("Words to read")}>
      ${card.unread.map(
        (word) => html`
          <button key=${word} aria-pressed=${picked.includes(word)} onClick=${() => toggle(word)}>
            ${word}
          </button>`,
      )}
    </div>
    <button class=${style} data-key=${hint && "n"} aria-keyshortcuts=${hint && "n"}
      disabled=${picked.length !== read.words.length} onClick=${() => act({ ...read, words: picked })}>
      ${gettext("Read them out")}${hint}
    </button>`;
}

export function Notes({ notes, seat, nameOf }) {
  const log = useRef();
  useEffect(() => {
    log.current.scrollTop = log.current.scrollHeight;
  }, [notes]);
  return html`
    <div class="quiz-notes" ref=${log} role="log" tabindex=${notes.length ? 0 : -1}
      aria-label=${gettext("The representatives' chat")}>
      ${notes.map(
        ([author, text]) => html`
          <p class=${classes({ own: author === seat })}>
            ${author !== seat && html`<b>${nameOf(author)}: </b>`}${text}
          </p>`,
      )}
    </div>`;
}

export function NoteField({ partner }) {
  const submit = async (event) => {
    event.preventDefault();
    const field = event.target.elements.text;
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    const { ok, data } = await api(`${page.api}notes/`, { text });
    if (ok) return;
    toast(data.detail);
    field.value ||= text;
  };
  const label = format(gettext("Write to %(name)s"), { name: partner });
  return html`
    <form class="quiz-entry" onSubmit=${submit}>
      <input name="text" maxlength="200" aria-label=${label} placeholder=${label} autocomplete="off"
        enterkeyhint="send" />
      <button>${gettext("Send")}</button>
    </form>`;
}
