// Whatever is too wide for the page scrolls within itself, and the keyboard must be able to reach it.
{
  const SCROLLERS = ".katex-display, .line .formula, .katex.long, .table-scroll, pre";

  const sizes = new ResizeObserver((changes) => {
    const boxes = changes.map(({ target }) => [target, target.scrollWidth > target.clientWidth]);
    for (const [box, wide] of boxes) {
      if (wide) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });

  document.fonts.ready.then(() => {
    for (const box of document.querySelectorAll(SCROLLERS)) sizes.observe(box);
  });
}
