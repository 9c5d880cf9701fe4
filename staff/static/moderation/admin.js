import "/static/recreo/once.js";

// Django leaves the fields of an editable list without labels.
for (const field of document.querySelectorAll(
  "#result_list td :is(input, select):not([aria-label])",
)) {
  const heading = field.closest("table").tHead.rows[0].cells[field.closest("td").cellIndex];
  const record = field.closest("tr").querySelector("th");
  field.setAttribute("aria-label", `${heading.textContent.trim()}: ${record?.textContent ?? ""}`);
}
