// The server does not know whose an anonymous answer is. So the phone keeps its own, with the
// secret that lets it change it, until the poll moves on to another question.
import { page } from "/static/hall/live.js";
import { useEffect, useState } from "/static/recreo/ui.js";

const SETTING = "poll-ballots";

/** Gives { secret(), reply, keep(reply) }, or null if the question is not anonymous. */
export function useBallot({ view, scene, seat }) {
  const [, redraw] = useState();
  useEffect(() => {
    if (view.present && !scene.anonymous) localStorage.removeItem(SETTING);
  }, [view.present, scene.anonymous]);
  if (!scene.anonymous) return null;

  const question = [page.table, seat, scene.count].join();
  function stored() {
    const found = JSON.parse(localStorage.getItem(SETTING));
    return found?.question === question ? found : { question };
  }
  function store(part) {
    const all = stored();
    localStorage.setItem(
      SETTING,
      JSON.stringify({ ...all, [scene.call]: { ...all[scene.call], ...part } }),
    );
  }
  function secret() {
    const known = stored()[scene.call]?.secret;
    const made = known ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    store({ secret: made });
    return made;
  }
  function keep(reply) {
    store({ reply });
    redraw(reply);
  }
  return { secret, keep, reply: stored()[scene.call]?.reply };
}
