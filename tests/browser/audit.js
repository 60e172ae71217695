// What is wrong with a page as it is shown now, as a list of sentences.
async (withAxe) => {
  const faults = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());

  for (const image of shown("img")) {
    image.loading = "eager";
    await image.decode().catch(() => faults.push(`${image.src} does not load`));
  }
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`the page is ${scrollWidth} px wide`);

  // matplotlib scales its 100-unit glyphs to the size of the text.
  for (const image of shown("img.bb-drawn:not(.bb-inverted)")) {
    const svg = await (await fetch(image.src)).text();
    const zoom = image.width / Number(svg.match(/viewBox="0 0 ([\d.]+)/)[1]);
    for (const [, text, scale] of svg.matchAll(/<!-- (.+?) --> <g [^>]*?scale\(([\d.]+) -/g)) {
      const size = 100 * scale * zoom;
      if (size < 9) faults.push(`${text} is ${size.toFixed(1)} px high in ${image.src}`);
    }
  }

  if (withAxe) {
    const { violations } = await window.axe.run({ resultTypes: ["violations"], preload: false });
    for (const { id, impact, nodes } of violations) {
      const where = `${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`;
      if (["serious", "critical"].includes(impact))
        faults.push(`${id} (${nodes.length}): ${where}`);
    }
  }
  return faults;
};
