import { useLayoutEffect } from "/static/recreo/ui.js";

// Less than this is left of a phone's height once its keyboard is open.
const CRAMPED_PX = 460;

/** A keyboard covers the page without resizing it, so the hand's screen fits itself to the rest. */
export function useFitToSight() {
  useLayoutEffect(() => {
    const { style, classList } = document.documentElement;
    const sight = window.visualViewport;
    const fit = () => {
      // Whoever has zoomed in is moving about the page as it is.
      if (sight.scale > 1.01) return;
      style.setProperty("--sight-top", `${sight.offsetTop}px`);
      style.setProperty("--sight-height", `${sight.height}px`);
      classList.toggle("cramped", sight.height < CRAMPED_PX);
    };
    const listening = new AbortController();
    for (const change of ["resize", "scroll"]) {
      sight.addEventListener(change, fit, { signal: listening.signal });
    }
    fit();
    return () => {
      listening.abort();
      classList.remove("cramped");
    };
  }, []);
}
