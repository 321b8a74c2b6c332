// An output that is wider than the page scrolls sideways. It says so, and shows its marked cell.

const outputWatcher = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    const scrolls = target.scrollWidth > target.clientWidth + 1;
    target.parentElement?.classList.toggle("has-more", scrolls);
    if (scrolls) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
    const marked = target.querySelector(":scope > table mark")?.closest("td");
    if (marked) target.scrollLeft = marked.offsetLeft + marked.offsetWidth - target.clientWidth;
  }
});
for (const table of document.querySelectorAll(".rendered_html table:not(.hct-output *)")) {
  const [outer, inner] = [document.createElement("div"), document.createElement("div")];
  inner.className = "scroller";
  table.replaceWith(outer);
  outer.append(inner);
  inner.append(table);
}
for (const wide of document.querySelectorAll(".scroller, .output_subarea, .highlight")) {
  outputWatcher.observe(wide);
}
