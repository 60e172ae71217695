// The search dialog. Its query lives in the address as ?q=, so Back returns to the results.
bb.ready(() => {
  const PAGE_SIZE = 20;
  const { element, matching, words } = bb;
  const input = element("input", {
    role: "combobox",
    placeholder: words.search_hint,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    "aria-label": words.search,
    "aria-controls": "bb-results",
    "aria-expanded": "false",
  });
  const status = element("p", { role: "status" });
  const list = element("div", { id: "bb-results", class: "bb-results", role: "listbox" });
  list.setAttribute("aria-label", words.search);
  const more = element("button", { class: "bb-more", hidden: "" }, words.more_results);
  const field = element("div", { class: "bb-query bb-icon" }, input);
  field.append(bb.iconButton("bb-close", words.close, close));
  const dialog = element("dialog", { class: "bb-search", "aria-label": words.search });
  dialog.append(field, status, list, more);

  const parts = [];
  let state = "unasked";
  let terms = [];
  let hits = [];
  let selected = 0;

  async function loadIndex() {
    if (state === "loading" || state === "loaded") return;
    state = "loading";
    try {
      const arrivals = (await bb.parts("search")).map(async (part, index) => {
        parts[index] ??= (await part).map(matching.preparePage);
        // Results from the parts that are here, but not once for each of many fast parts.
        if (!hits.length) find();
      });
      await Promise.all(arrivals);
      state = "loaded";
    } catch {
      state = "failed";
    }
    find();
  }

  function find() {
    const chosen = selected ? hits[selected].passage : null;
    hits = terms.length ? matching.find(parts.flat(), terms) : [];
    list.replaceChildren();
    showMore();
    // A reader who has moved down the list keeps that result when later parts arrive.
    const kept = hits.slice(0, PAGE_SIZE).findIndex((hit) => hit.passage === chosen);
    select(Math.max(0, kept));
    status.textContent = summary();
    list.setAttribute("aria-busy", state === "loading");
    input.setAttribute("aria-expanded", hits.length > 0);
  }

  function summary() {
    if (state === "failed") return words.search_failed;
    if (!terms.length) return words.search_help;
    if (state === "loading") return words.searching;
    return hits.length ? words.results.replace("{}", hits.length) : words.no_results;
  }

  function showMore() {
    const shown = list.children.length;
    list.append(...hits.slice(shown, shown + PAGE_SIZE).map((hit, at) => result(hit, shown + at)));
    more.hidden = list.children.length >= hits.length;
  }

  function result({ passage }, index) {
    const { page, section } = passage;
    const following = page.passages.slice(page.passages.indexOf(passage));
    const body = following.find((it) => !matching.isHeading(it)) ?? passage;
    const href = bb.url(page.address, passage.anchor);
    href.searchParams.set("find", terms.join(" "));
    return element(
      "a",
      { href, id: `bb-result-${index}`, role: "option", tabindex: "-1" },
      element("small", {}, section ? page.title : ""),
      element("strong", {}, ...bb.snippet(section || page.title, terms)),
      element("span", {}, ...bb.snippet(body.text, terms)),
    );
  }

  function select(index) {
    list.children[selected]?.removeAttribute("aria-selected");
    selected = Math.max(0, Math.min(index, hits.length - 1));
    if (selected >= list.children.length) showMore();
    const option = list.children[selected];
    if (!option) return input.removeAttribute("aria-activedescendant");
    option.setAttribute("aria-selected", "true");
    input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function remember(query) {
    bb.rewriteAddress(({ searchParams }) =>
      query ? searchParams.set("q", query) : searchParams.delete("q"),
    );
  }

  function ask() {
    terms = matching.terms(input.value);
    selected = 0;
    remember(input.value);
    loadIndex();
    find();
  }

  function open() {
    if (dialog.open) return;
    document.body.append(dialog);
    dialog.showModal();
    input.select();
    ask();
  }

  function close() {
    remember("");
    dialog.close();
  }

  // While pinyin is being composed, the letters and the keys belong to the input method.
  input.addEventListener("input", (event) => event.isComposing || ask());
  input.addEventListener("compositionend", ask);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "ArrowDown") select(selected + 1);
    else if (event.key === "ArrowUp") select(selected - 1);
    else if (event.key === "Enter") list.children[selected]?.click();
    else return;
    event.preventDefault();
  });
  more.addEventListener("click", () => {
    select(list.children.length);
    if (more.hidden) input.focus();
  });
  dialog.addEventListener("cancel", close);
  dialog.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    const isHere = link && bb.pageName(link) === bb.pageName() && !event.ctrlKey && !event.metaKey;
    if (isHere || event.target === dialog) close();
  });
  for (const button of document.querySelectorAll("[data-bb-search]")) {
    button.addEventListener("click", open);
  }
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest?.("input, textarea, select, [contenteditable]");
    const hasModifier = event.ctrlKey || event.metaKey;
    if (hasModifier ? event.key === "k" : event.key === "/" && !isTyping) {
      event.preventDefault();
      open();
    }
  });

  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) open();
});
