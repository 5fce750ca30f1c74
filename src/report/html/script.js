"use strict";

// The first click puts figures largest first and names in order. A cell without a figure goes last.
function sortBy(heading) {
  const hasFigures = heading.classList.contains("n");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : hasFigures;
  const sign = descending ? -1 : 1;
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const figure = (row) => parseFloat(row.cells[heading.cellIndex].dataset.value);
  const compare = hasFigures
    ? (a, b) => isNaN(figure(a)) - isNaN(figure(b)) || sign * (figure(a) - figure(b)) || 0
    : (a, b) => sign * text(a).localeCompare(text(b), undefined, { numeric: true });
  const body = heading.closest("table").tBodies[0];
  body.append(...[...body.rows].sort(compare));
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function openMatchup(id) {
  const dialog = document.querySelector("dialog");
  dialog.lastElementChild.replaceChildren(document.getElementById(id).content.cloneNode(true));
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest(".sortable th");
  const cell = target.closest("[data-opens]");
  if (heading) sortBy(heading);
  if (cell) openMatchup(cell.dataset.opens);
});

// A veil covers the drawing, and only the points that match are shown above it.
function filterPoints(figure) {
  const category = figure.querySelector("select").value;
  const wanted = figure.querySelector("input").value.trim().toLowerCase();
  const points = [...figure.querySelectorAll(".point")];
  const found = points.filter(({ dataset }) =>
    (!category || dataset.category === category) && dataset.name.toLowerCase().includes(wanted));
  for (const point of points) point.classList.toggle("found", found.includes(point));
  figure.classList.toggle("filtered", Boolean(category || wanted));
  figure.classList.toggle("few", found.length <= 6);
  figure.querySelector("output").value =
    found.length === 1 ? found[0].getAttribute("aria-label") : `${found.length} of ${points.length} points`;
}

function describePoint({ target }) {
  const point = target.closest(".point");
  if (point) point.closest("figure").querySelector("output").value = point.getAttribute("aria-label");
}

document.addEventListener("input", ({ target }) => filterPoints(target.closest("figure")));
document.addEventListener("pointerover", describePoint);
for (const point of document.querySelectorAll(".point")) point.addEventListener("focus", describePoint);
