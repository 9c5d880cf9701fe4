const all = document.querySelector("[data-tick-all]");
all.addEventListener("change", () => {
  for (const box of document.getElementsByName(all.dataset.tickAll)) box.checked = all.checked;
});
