// Shows where the reader is: the lesson in the menu, and the section among the page's headings.
bb.ready(() => {
  const menu = document.querySelector(".bb-menu");
  const revealLesson = () => {
    const link = menu.querySelector("[aria-current]");
    if (link?.offsetTop > menu.clientHeight * 0.8) {
      menu.scrollTop = link.offsetTop - menu.clientHeight / 2;
    }
  };
  if (menu) {
    menu.addEventListener("toggle", revealLesson);
    revealLesson();
  }

  const links = [...document.querySelectorAll(".bb-toc a")];
  const markSection = () => {
    // A heading in a hidden tab has no rectangle.
    const isReached = (link) =>
      document.getElementById(bb.fragment(link))?.getClientRects()[0]?.top < innerHeight / 4;
    const current = links.filter(isReached).at(-1);
    for (const link of links) {
      if (link === current) link.setAttribute("aria-current", "location");
      else link.removeAttribute("aria-current");
    }
  };
  addEventListener("scroll", markSection, { passive: true });
  markSection();
});
