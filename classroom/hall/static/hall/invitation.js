// The check-in code, which keeps changing, and its QR code.
import { serverNow } from "/static/recreo/clock.js";
import { api } from "/static/recreo/rest.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { page } from "./live.js";

const RETRY_MS = 2000;
const QUIET_ZONE = 3;

export function useInvitation() {
  const [invitation, setInvitation] = useState(null);
  useEffect(() => {
    let timer;
    let wanted = true;
    async function fetchNext() {
      const { ok, data } = await api(`${page.api}code/`);
      if (!wanted) return;
      if (ok) setInvitation(data);
      timer = setTimeout(fetchNext, ok ? Math.max(250, data.changes_at - serverNow()) : RETRY_MS);
    }
    fetchNext();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, []);
  return invitation;
}

export function Code({ invitation: { code } }) {
  return html`<strong class="join-code">${code.slice(0, 3)} ${code.slice(3)}</strong>`;
}

export const addressOf = (invitation) => invitation.address.replace(/^http:\/\/|\/$/g, "");

export const isLocal = (url) => /^https?:\/\/(localhost|127\.|\[::1\])/.test(url);

export function Qr({ rows, label = gettext("QR code to check in") }) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return html`
    <svg class="qr" viewBox="${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}" role="img"
      aria-label=${label} shape-rendering="crispEdges">
      <path d=${runs.join("")} />
    </svg>`;
}
