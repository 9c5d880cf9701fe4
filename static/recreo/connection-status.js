// A blip of a second is not worth showing.
const GRACE_MS = 1200;
let timer = null;

export function showConnection(online) {
  const banner = document.getElementById("offline");
  if (online) {
    clearTimeout(timer);
    timer = null;
    banner.hidden = true;
  } else {
    timer ??= setTimeout(() => banner.removeAttribute("hidden"), GRACE_MS);
  }
}
