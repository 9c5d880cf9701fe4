import { mount as mountInHall } from "/static/hall/live.js";
import { html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

export function mount(Screen, screen) {
  const Quiz = (live) => html`<${Screen} ...${live} scene=${{ heard: [], ...live.scene }} />`;
  mountInHall(Quiz, screen, gettext("This quiz is no longer available"));
}
