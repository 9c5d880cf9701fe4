import { Dialog } from "/static/recreo/dialog.js";
import { api } from "/static/recreo/rest.js";
import { html, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Icon } from "./icon.js";

/** The chat's button, with a count of unread messages, and the sheet that it opens. */
export function Chat({ page, socket }) {
  const [messages, setMessages] = useState([]);
  const [open, setOpen] = useState(false);
  const lastRead = useRef(null);
  const load = async () => {
    const { ok, data } = await api(`tables/${page.id}/chat/`);
    if (!ok) return;
    lastRead.current ??= data.at(-1)?.id ?? 0;
    setMessages(data);
  };
  useEffect(() => {
    socket.follow(`chat.${page.id}`, load);
    load();
  }, []);
  if (open) lastRead.current = messages.at(-1)?.id ?? 0;
  const unread = messages.filter((message) => message.id > lastRead.current).length;
  return html`
    <button class="quiet icon chat-button" onClick=${() => setOpen(true)}>
      <${Icon} name="chat" /><span class="visually-hidden">${gettext("Chat")}</span>
      ${unread > 0 && html`<span class="unread">${unread}</span>`}
    </button>
    ${open && html`<${Sheet} page=${page} messages=${messages} onSent=${load} onClose=${() => setOpen(false)} />`}`;
}

function Sheet({ page, messages, onSent, onClose }) {
  const [problem, setProblem] = useState("");
  const [log, field] = [useRef(), useRef()];
  useEffect(() => field.current.focus(), []);
  useEffect(() => {
    log.current.scrollTop = log.current.scrollHeight;
  }, [messages]);
  const send = async (event) => {
    event.preventDefault();
    const { ok, data } = await api(`tables/${page.id}/chat/`, { text: field.current.value });
    setProblem(ok ? "" : data.detail);
    if (!ok) return;
    event.target.reset();
    onSent();
  };
  return html`
    <${Dialog} title=${gettext("Chat")} onClose=${onClose}>
      <div class="chat-log" ref=${log} role="log" tabindex="0" aria-label=${gettext("Messages")}>
        ${messages.length === 0 && html`<p class="muted">${gettext("No messages yet. Say hello.")}</p>`}
        ${messages.map((message) => html`<${Line} key=${message.id} message=${message} own=${message.author === page.user} />`)}
      </div>
      ${problem && html`<p class="notice danger" role="alert">${problem}</p>`}
      <form class="one-line" onSubmit=${send}>
        <input ref=${field} aria-label=${gettext("Your message")} maxlength="300" required autocomplete="off" />
        <button class="primary">${gettext("Send")}</button>
      </form>
    <//>`;
}

function Line({ message, own }) {
  const label = format(gettext("Report this message from %(name)s"), message);
  return html`
    <p class=${own ? "own" : ""}>
      <span><b>${message.name}</b> ${message.text}</span>
      ${!own && html`<a href=${`/report/?message=${message.id}`} aria-label=${label} title=${label}><${Icon} name="flag" /></a>`}
    </p>`;
}
