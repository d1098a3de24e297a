// Moves a page's explorer and reads it back. Installed before the page loads.
window.probe = {
  /** Set the controls as a reader would, and give the text of the readouts. */
  move(settings) {
    const form = document.querySelector(".explorer form");
    for (const [name, value] of Object.entries(settings)) form.elements[name].value = value;
    form.dispatchEvent(new Event("input"));
    return [...form.querySelectorAll("dd")].map((readout) => readout.textContent);
  },

  /** What the explorer's module computes, and what the page then shows. */
  async read(settings) {
    const stage = document.querySelector(".explorer .stage");
    const { at } = await import(new URL(stage.dataset.module, document.baseURI));
    const shown = this.move(settings);
    const paths = [...stage.querySelectorAll("svg svg path")].map((path) => path.getAttribute("d"));
    return { ...at(settings), shown, paths, spoilt: this.spoiltText(stage) };
  },

  /** Lettering that leaves the picture or runs into other lettering. */
  spoiltText(stage) {
    const frame = stage.getBoundingClientRect();
    const texts = [...stage.querySelectorAll("text")].filter((text) => text.textContent);
    const boxes = texts.map((text) => text.getBoundingClientRect());
    // A line's box is taller than its letters, by about a quarter on each side.
    const ink = boxes.map(({ left, right, top, bottom, width, height }) => {
      const spare = Math.min(width, height) / 4;
      return { left: left + 1, right: right - 1, top: top + spare, bottom: bottom - spare };
    });
    const meet = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const inside = (a) =>
      a.left >= frame.left &&
      a.right <= frame.right &&
      a.top >= frame.top &&
      a.bottom <= frame.bottom;
    const spoilt = (a) => !inside(a) || ink.some((b) => a !== b && meet(a, b));
    return texts.filter((_, index) => spoilt(ink[index])).map((text) => text.textContent);
  },
};
