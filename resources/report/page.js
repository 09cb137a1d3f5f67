/* global Viewer, add */
"use strict";

/**
 * Gives the HTML of each of a function's steps. views/export/packed_steps.h has the format.
 * @param {string} base64
 * @returns {Promise<(step: number) => string>}
 */
async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  /** @type {{shapes: string, lines: number[], numbers: number[][], steps: number[][]}} */
  const packed = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  const shapes = packed.shapes.split("\n").map((shape) => shape.split("0"));
  const used = shapes.map(() => 0);
  const lines = packed.lines.map((shape) => {
    const [parts, numbers] = [shapes[shape], packed.numbers[shape]];
    return parts.reduce((line, part) => {
      const at = used[shape]++;
      return line + (numbers[at] += numbers[at - parts.length + 1] ?? 0) + part;
    });
  });
  return (step) => {
    const runs = packed.steps[step];
    const parts = [];
    for (let at = 0, end = 0; at < runs.length; at += 2) {
      const start = end + runs[at];
      end = start + runs[at + 1];
      parts.push(lines.slice(start, end).join("\n"));
    }
    return parts.join("\n");
  };
}

/** One function's steps. The page's address says which is on show: "#chapter0/structurizecfg". */
class Chapter {
  /** @type {Promise<(step: number) => string> | undefined} */
  unpacked;
  viewer = new Viewer();

  /** @param {HTMLElement} article */
  constructor(article) {
    this.article = article;
    this.sections = Array.from(article.querySelectorAll("section"));
    this.first = Math.max(this.sections.findIndex((section) => section.classList.contains("first")), 0);
    this.shown = -1;
    this.list = document.createElement("nav");
    this.links = this.sections.map((section) => {
      const href = `#${article.id}/${encodeURIComponent(section.dataset.step ?? "")}`;
      const link = add(this.list, "a", { href, className: section.className });
      link.append(...section.children[0].cloneNode(true).childNodes);
      return link;
    });
    this.sections[0].before(this.list);
    this.sections.forEach((section, index) => (section.hidden = index !== this.first));
  }

  /** @param {number} index */
  async show(index) {
    if (index === this.shown) return;
    this.shown = index;
    const htmlOf = await (this.unpacked ??= unpack(this.article.querySelector("template")?.innerHTML ?? ""));
    if (index !== this.shown) return;
    const bodyOf = (/** @type {Element} */ section) => section.children[1];
    bodyOf(this.sections[index]).innerHTML = htmlOf(index);
    this.sections.forEach((section, each) => {
      section.hidden = each !== index;
      this.links[each].ariaCurrent = String(each === index);
    });
    this.viewer.show(bodyOf(this.sections[index]));
    this.sections.forEach((section) => section.hidden && bodyOf(section).replaceChildren());
    const link = this.links[index];
    this.list.scrollTo(link.offsetLeft - this.list.clientWidth / 2, link.offsetTop - this.list.clientHeight / 2);
    if (this.list.contains(document.activeElement)) link.focus({ preventScroll: true });
  }

  /** How much of the window's height it takes. */
  get presence() {
    const { top, bottom } = this.article.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }
}

/** @param {Chapter[]} chapters */
function addStepping(chapters) {
  /** @type {Chapter | undefined} */
  let named;
  async function followAddress() {
    const id = location.hash.slice(1).split("/")[0];
    const [earlier, chapter] = [named, chapters.find((each) => each.article.id === id)];
    named = chapter;
    if (!chapter) return earlier?.show(earlier.first);
    const index = chapter.links.findIndex((link) => link.hash === location.hash);
    await chapter.show(index < 0 ? chapter.first : index);
    const { top, bottom } = chapter.list.getBoundingClientRect();
    if (index >= 0 && (top > 0.8 * innerHeight || bottom < 0)) chapter.list.scrollIntoView();
  }
  addEventListener("hashchange", followAddress);
  followAddress();

  // A review may have hundreds, so each is unpacked when it comes near.
  const nearing = new IntersectionObserver((entries) => {
    for (const chapter of chapters)
      if (chapter.shown < 0 && entries.some((entry) => entry.isIntersecting && entry.target === chapter.article))
        chapter.show(chapter.first);
  }, { rootMargin: "600px" });
  chapters.forEach((chapter) => nearing.observe(chapter.article));
  if (chapters.length > 0 && chapters[0].shown < 0) chapters[0].show(chapters[0].first);
  if (chapters.length === 1) chapters[0].links[chapters[0].shown].focus({ preventScroll: true });

  addEventListener("keydown", (event) => {
    const focus = document.activeElement;
    if (event.altKey || event.ctrlKey || event.metaKey || focus?.matches("input, select")) return;
    const vertical = focus?.closest("nav") ? 1 : 0;
    /** @type {Record<string, number>} */
    const keys = { ArrowUp: -vertical, ArrowDown: vertical, ArrowLeft: -1, ArrowRight: 1 };
    const onward = keys[event.key];
    const chapter =
      chapters.find((each) => each.article.contains(focus) && each.presence > 0) ??
      chapters.toSorted((one, other) => other.presence - one.presence).at(0);
    if (!onward || !chapter) return;
    event.preventDefault();
    const next = chapter.links[(chapter.shown < 0 ? chapter.first : chapter.shown) + onward];
    if (next) location.hash = next.hash;
  });
}

/** @param {HTMLTableElement} table */
function addSorting(table) {
  const label = Object.assign(document.createElement("label"), { className: "muted sorting" });
  label.append("A click on a heading sorts by ");
  const measure = add(label, "select");
  measure.append(new Option("the patched side's value", "value"), new Option("the patched value less the baseline's", "change"));
  table.parentElement?.before(label);
  const headings = Array.from(table.rows[0].cells);
  let column = 1;
  let isRising = false;

  function sort() {
    const numberOf = (/** @type {HTMLElement} */ { dataset }) => Number(dataset[measure.value] ?? dataset.value);
    const rows = Array.from(table.tBodies[0].rows).sort((one, other) => {
      const [first, second] = [one.cells[column], other.cells[column]];
      if (column === 0) return (isRising ? 1 : -1) * first.textContent.localeCompare(second.textContent);
      const [a, b] = [numberOf(first), numberOf(second)];
      return Number(Number.isNaN(a)) - Number(Number.isNaN(b)) || (isRising ? a - b : b - a) || 0;
    });
    table.tBodies[0].append(...rows);
    headings.forEach((heading) => (heading.ariaSort = null));
    headings[column].ariaSort = isRising ? "ascending" : "descending";
  }
  headings.forEach((heading, index) => {
    const button = Object.assign(document.createElement("button"), { textContent: heading.textContent });
    heading.replaceChildren(button);
    heading.addEventListener("click", () => {
      [isRising, column] = [index === column ? !isRising : index === 0, index];
      sort();
    });
  });
  measure.addEventListener("change", sort);
  sort();
}

/** @param {Element} command */
function addCopying(command) {
  const text = command.children[0];
  const button = add(command, "button", { textContent: "Copy" });
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(text);
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}

document.querySelectorAll(".command").forEach(addCopying);
document.querySelectorAll("table").forEach(addSorting);
addStepping(Array.from(document.querySelectorAll("article"), (article) => new Chapter(article)));
