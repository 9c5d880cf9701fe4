import { api } from "/static/recreo/rest.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

const ASK_AGAIN_MS = 5000;

const byType = (legal) => Object.fromEntries(legal.map((action) => [action.type, action]));

/**
 * The legal actions by type, why there is no bet among them for a player who `isAwaited`, and,
 * if it is for want of credits, a link to earning some.
 * Closed hours and a day's cap end by the clock, with no news, so such a player keeps asking.
 */
export function useOffers(table, isAwaited) {
  const [asked, setAsked] = useState(null);
  const isStuck = isAwaited && !table.closed && !byType(table.legal).bet;
  useEffect(() => {
    if (!isStuck) return;
    async function ask() {
      const [again, me] = await Promise.all([api(`tables/${table.id}/`), api("casino/me/")]);
      if (again.ok && me.ok) setAsked({ ...again.data, limit: me.data.limited_by });
    }
    ask();
    const timer = setInterval(ask, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [isStuck, table.version]);

  const offered = byType((isStuck && asked?.version === table.version ? asked : table).legal);
  const broke = gettext("You have too few credits to bet. Quizzes and practice earn more.");
  const why = isStuck && asked && !offered.bet ? (asked.limit ?? broke) : "";
  return [
    offered,
    why,
    why === broke && html`<a href="/">${gettext("See what there is to do")}</a>`,
  ];
}
