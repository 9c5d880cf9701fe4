import { html, useEffect, useRef } from "./ui.js";
import { gettext } from "./words.js";

/** A modal sheet, open for as long as it is drawn. */
export function Dialog({ title, onClose, children }) {
  const element = useRef();
  useEffect(() => element.current.showModal(), []);
  const closeFromOutside = (event) => event.target === element.current && onClose();
  return html`
    <dialog ref=${element} aria-label=${title} onClose=${onClose} onClick=${closeFromOutside}>
      <div class="stack">
        <header class="spread">
          <h2>${title}</h2>
          <button class="quiet icon" aria-label=${gettext("Close")} onClick=${onClose}>✕</button>
        </header>
        ${children}
      </div>
    </dialog>`;
}
