// Brings what a reader has come for out of hidden tabs and folded callouts. In an address,
// ?find= has the words that were searched for, and ?claim= is a row of the block's claims.
{
  const TEXTS = "p, li, dt, dd, th, td, pre, caption, figcaption, summary, label, h2, h3, h4";

  /** Whether anything had to be opened. */
  const uncover = (element) => {
    let wasHidden = false;
    for (let it = element; it; it = it.parentElement) {
      const title = it.matches(".tabbed-content") ? it.previousElementSibling : it;
      const tab = title?.matches(".tabbed-set > label") && title.control;
      if (tab && !tab.checked) wasHidden = tab.checked = true;
      if (it.matches("details:not([open])")) wasHidden = it.open = true;
    }
    return wasHidden;
  };

  /** The texts of a block or, on a page without blocks, those up to the next heading. */
  const textsUnder = (target) => {
    const all = (target.closest(".bb-block") ?? target.closest("article"))?.querySelectorAll(TEXTS);
    const texts = [...(all ?? [])].filter(
      (it) =>
        target.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING &&
        !it.closest(".bb-panel, .bb-provenance"),
    );
    const end = texts.findIndex((it) => it.matches("article > :is(h2, h3, h4)"));
    return end < 0 ? texts : texts.slice(0, end);
  };

  /** The first text that holds most of the words, or the innermost part of it that does. */
  const bestText = (target, terms) => {
    let [best, most] = [null, 0];
    for (const text of textsUnder(target)) {
      const tight = bb.matching.fold(text.textContent).replace(/\s/g, "");
      const count = terms.filter((it) => tight.includes(it)).length;
      if (count > most || (count === most && best?.contains(text))) [best, most] = [text, count];
    }
    return best;
  };

  const sought = (target) => {
    const query = new URLSearchParams(location.search);
    if (query.has("find")) return bestText(target, bb.matching.terms(query.get("find")));
    const marks = [...target.querySelectorAll(".bb-claim")];
    return marks.find((it) => it.dataset.rows.split(" ").includes(query.get("claim")));
  };

  bb.reveal = (target) => {
    const folded = target.querySelector(".bb-block:scope > details:not(.bb-provenance)");
    const part = sought(target);
    if (folded) folded.open = true;
    const [wasHidden, wasPartHidden] = [uncover(target), uncover(part)];
    bb.rewriteAddress(({ searchParams }) => {
      searchParams.delete("find");
      searchParams.delete("claim");
    });
    if (wasHidden) target.scrollIntoView();
    // After the browser's own scroll to the anchor.
    if (wasPartHidden) requestAnimationFrame(() => part.scrollIntoView({ block: "center" }));
  };
}
