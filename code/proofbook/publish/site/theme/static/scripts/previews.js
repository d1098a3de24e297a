// A reference shows what it refers to, on hover and on focus.
{
  const REFERENCES = ".text a[href*='#']:not(.headerlink, .locator, dfn a, .preview a)";
  const DELAY = 180; // milliseconds, so that the pointer can pass by, or cross to the card
  const GAP = 8;
  const card = proofbook.element("div", { id: "page-preview", className: "preview", hidden: true });
  card.role = "tooltip";
  document.querySelector(".text").append(card);
  let wanted = null;
  let timer;

  /** The target's HTML, which the build wrote, with its links made good for this page. */
  const contentOf = async (link) => {
    if (!link.href.startsWith(proofbook.root.href)) return null;
    const page = link.pathname.slice(proofbook.root.pathname.length).replace(/\.html$/, "");
    const previews = await proofbook.load(`previews/${page || "index"}.js`).catch(() => ({}));
    const id = decodeURIComponent(link.hash.slice(1));
    if (!Object.hasOwn(previews, id)) return null;
    const { content } = proofbook.element("template", { innerHTML: previews[id] });
    for (const fold of content.querySelectorAll("details, .headerlink")) fold.remove();
    for (const named of content.querySelectorAll("[id]")) named.removeAttribute("id");
    for (const inner of content.querySelectorAll("a[href]")) {
      inner.href = new URL(inner.getAttribute("href"), link.href);
      inner.tabIndex = -1;
    }
    return content;
  };

  const placeBeside = (link) => {
    const from = link.getBoundingClientRect();
    const above = from.top - document.querySelector(".bar").offsetHeight - 2 * GAP;
    const below = innerHeight - from.bottom - 2 * GAP;
    card.style.maxHeight = `${Math.max(above, below)}px`;
    const { offsetWidth: width, offsetHeight: height } = card;
    const rightmost = document.documentElement.clientWidth - width - GAP;
    const left = Math.max(GAP, Math.min(from.left - width / 3, rightmost));
    const top = height <= below ? from.bottom + GAP : from.top - height - GAP;
    card.style.left = `${left + scrollX}px`;
    card.style.top = `${top + scrollY}px`;
  };

  const hide = () => {
    clearTimeout(timer);
    wanted?.removeAttribute("aria-describedby");
    wanted = null;
    card.hidden = true;
  };

  const show = async (link) => {
    hide();
    wanted = link;
    const content = await contentOf(link);
    if (!content || wanted !== link) return;
    card.replaceChildren(content);
    card.hidden = false;
    placeBeside(link);
    link.setAttribute("aria-describedby", card.id);
  };

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    const link = target.closest(REFERENCES);
    if (link && link !== wanted) timer = setTimeout(show, DELAY, link);
    const held = link || card.contains(target) || wanted?.matches(":focus-visible");
    if (!held) timer = setTimeout(hide, DELAY);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(REFERENCES) && target.matches(":focus-visible")) show(target);
  });
  document.addEventListener("focusout", () => card.matches(":hover") || hide());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("hashchange", hide);
}
