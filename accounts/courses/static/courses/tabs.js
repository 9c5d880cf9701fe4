// On a phone the course's tabs scroll sideways, and the open one may be out of sight.
const tab = document.querySelector("main .tabs > [aria-current]");
if (tab) {
  const tabs = tab.parentElement;
  tabs.scrollLeft = tab.offsetLeft - tabs.offsetLeft - (tabs.clientWidth - tab.offsetWidth) / 2;
}
