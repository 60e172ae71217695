// A link to a block, a lesson or a lab shows its beginning on hover or focus.
bb.ready(() => {
  const DELAY = 250;
  const card = bb.element("div", { id: "bb-preview", class: "bb-preview md-typeset" });
  card.setAttribute("role", "tooltip");
  let link = null;
  let timer;

  const hide = () => {
    clearTimeout(timer);
    link?.removeAttribute("aria-describedby");
    link = null;
    card.remove();
  };

  /** The excerpt was written for its own page, and may not repeat an id of this one. */
  const transplanted = (html, base) => {
    const template = bb.element("template");
    template.innerHTML = html; // The build's own sanitised HTML.
    for (const node of template.content.querySelectorAll("[href], [src], [id]")) {
      node.removeAttribute("id");
      for (const name of ["href", "src"].filter((it) => node.hasAttribute(it))) {
        node.setAttribute(name, new URL(node.getAttribute(name), base));
      }
    }
    return template.content;
  };

  const show = async (wanted) => {
    const key = `/${bb.pageName(wanted)}`;
    const preview =
      (wanted.hash && (await bb.lookUp("previews", bb.fragment(wanted).split("~~")[0]))) ||
      (key !== `/${bb.pageName()}` && (await bb.lookUp("previews", key)));
    if (!preview || link !== wanted) return;
    const [above, title, html] = preview;
    card.replaceChildren(
      bb.element("small", {}, above),
      bb.element("strong", {}, title),
      transplanted(html, wanted.href),
    );
    document.body.append(card);
    bb.place(card, wanted.getBoundingClientRect());
    wanted.setAttribute("aria-describedby", card.id);
  };

  const isPreviewed = (it) =>
    /^(course\/blocks|labs)\//.test(bb.pageName(it)) && !/\.(md|json)$/.test(it.pathname);

  const approach = (target) => {
    const wanted = target.closest("article a[href]:not(.bb-picture, [download]), .bb-pager a");
    if (link && (wanted === link || card.contains(target))) {
      if (card.isConnected) clearTimeout(timer);
    } else if (wanted && isPreviewed(wanted)) {
      hide();
      link = wanted;
      // A preview that cannot be loaded leaves an ordinary link.
      timer = setTimeout(() => show(wanted).catch(hide), DELAY);
    } else if (card.isConnected) {
      // Time for the pointer to cross from the link to the card.
      clearTimeout(timer);
      timer = setTimeout(hide, DELAY);
    } else {
      hide();
    }
  };

  document.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "touch") approach(event.target);
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(":focus-visible")) approach(target);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  document.addEventListener("click", (event) => event.target.closest("a") && hide());
  addEventListener("scroll", () => card.isConnected && hide(), { passive: true });
});
