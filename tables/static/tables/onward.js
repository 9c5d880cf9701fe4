// From one table of a tournament to the next, with time to see how the last one ended.
import { useEffect, useState } from "/static/recreo/ui.js";

// Less than the grace that the next table's clock gives.
const ENDING_MS = 14000;

/** The table to draw, and, while that is still the `former` one, a way to go on at once. */
export function useOnward(latest, former) {
  const [leftBehind, setLeftBehind] = useState(null);
  const goOn = () => setLeftBehind(former);
  useEffect(() => {
    if (!former) return;
    history.replaceState(null, "", `/tables/${latest.id}/`);
    // The occasion's own page takes a phone to each table once.
    sessionStorage.setItem("taken-to", location.href);
    const timer = setTimeout(goOn, former.at + ENDING_MS - performance.now());
    return () => clearTimeout(timer);
  }, [former]);
  const lingers = former?.table.status === "finished" && leftBehind !== former;
  return lingers ? [former.table, goOn] : [latest, null];
}
