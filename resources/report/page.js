"use strict";

/** @param {HTMLElement} frame */
function addPanAndZoom(frame) {
  const picture = /** @type {SVGSVGElement} */ (frame.firstElementChild);
  const { width, height } = picture.viewBox.baseVal;
  let zoom = 1;

  /**
   * Keeps the point at x and y of the frame where it is.
   * @param {number} wanted
   * @param {number} x
   * @param {number} y
   */
  function zoomTo(wanted, x, y) {
    const factor = Math.min(Math.max(wanted, 0.01), 6) / zoom;
    const [left, top] = [(frame.scrollLeft + x) * factor - x, (frame.scrollTop + y) * factor - y];
    zoom *= factor;
    picture.setAttribute("width", String(width * zoom));
    picture.setAttribute("height", String(height * zoom));
    frame.scrollTo(left, top);
  }

  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const box = frame.getBoundingClientRect();
    zoomTo(zoom * Math.pow(1.002, -event.deltaY), event.clientX - box.left, event.clientY - box.top);
  });
  frame.addEventListener("keydown", (event) => {
    if (["+", "=", "-"].includes(event.key))
      zoomTo(event.key === "-" ? zoom / 1.25 : zoom * 1.25, frame.clientWidth / 2, frame.clientHeight / 2);
  });
  frame.addEventListener("dblclick", () => zoomTo(Math.min(frame.clientWidth / width, (0.69 * innerHeight) / height), 0, 0));
  frame.addEventListener("pointermove", (event) => {
    if (event.buttons === 1) frame.scrollBy(-event.movementX, -event.movementY);
  });
}

/** @param {Element} steps */
function addStepping(steps) {
  const sections = Array.from(steps.querySelectorAll("section"));
  const list = document.createElement("nav");
  const buttons = sections.map((section) => {
    const button = list.appendChild(document.createElement("button"));
    button.append(...Array.from(section.children[0].cloneNode(true).childNodes));
    return button;
  });
  steps.prepend(list);

  /** @param {number} shown */
  function show(shown) {
    sections.forEach((section, index) => {
      section.hidden = index !== shown;
      buttons[index].setAttribute("aria-current", String(index === shown));
    });
  }

  buttons.forEach((button, index) => {
    button.addEventListener("click", () => show(index));
    button.addEventListener("keydown", (event) => {
      const next = buttons[index + (event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : NaN)];
      if (!next) return;
      event.preventDefault();
      next.focus();
      next.click();
    });
  });
  const first = Math.max(sections.findIndex((section) => section.classList.contains("first")), 0);
  show(first);
  list.scrollTop = buttons[first].offsetTop - list.offsetTop - list.clientHeight / 2;
}

/** @param {HTMLTableElement} table */
function addSorting(table) {
  let sortedBy = 1;
  let direction = 1;
  Array.from(table.rows[0].cells).forEach((heading, column) =>
    heading.addEventListener("click", () => {
      direction = column === sortedBy ? -direction : 1;
      sortedBy = column;
      const rows = Array.from(table.tBodies[0].rows).sort((one, other) => {
        const [first, second] = [one.cells[column], other.cells[column]];
        const order = Number(first.dataset.order) - Number(second.dataset.order);
        return direction * (Number.isNaN(order) ? first.innerText.localeCompare(second.innerText) : order);
      });
      table.tBodies[0].append(...rows);
    })
  );
}

document.querySelectorAll(".graph").forEach((frame) => addPanAndZoom(/** @type {HTMLElement} */ (frame)));
document.querySelectorAll(".steps").forEach(addStepping);
document.querySelectorAll("table").forEach(addSorting);
