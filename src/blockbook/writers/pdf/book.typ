// The design of the PDF. source.py and maths.py write calls to these functions.

#let language = sys.inputs.language
#let chinese = language == "zh"
#let ink = (
  accent: rgb("#1a5f98"), muted: rgb("#5d636b"), rule: rgb("#c9ccd1"), tint: rgb("#f5f5f2"),
  keyword: rgb("#9a2f74"), string: rgb("#1c6e3f"), number: rgb("#a14a0b"),
  function: rgb("#1a5f98"), comment: rgb("#5d636b"),
)
// In Chinese text, quotation marks and dashes come from the Chinese font.
#let latin(name) = if chinese { (name: name, covers: "latin-in-cjk") } else { name }
#let signs = ("New Computer Modern Math", "DejaVu Sans Mono", "Noto Emoji")
#let spare = ("Noto Sans SC", ..signs)
// One file serves all of East Asia: the text's language chooses the forms of its characters.
#let spare-bold = ("Noto Sans CJK JP", ..signs)
#let serif = (latin("Libertinus Serif"), "Noto Serif SC", "Libertinus Serif", ..spare)
#let sans = if chinese { spare + ("Noto Sans",) } else { ("Noto Sans",) + spare }
#let heavy = (weight: 700, font: if chinese { spare-bold + ("Noto Sans",) } else { ("Noto Sans",) + spare-bold })
#let typewriter = ("DejaVu Sans Mono", ..spare)
// 42 characters a line.
#let line-width = 441pt
#let tallest-picture = 480pt

#let book(cover, body) = {
  set document(title: cover.title, author: cover.author, description: cover.description)
  set page("a4", margin: (x: (210mm - line-width) / 2, top: 27mm, bottom: 23mm))
  set text(10.5pt, font: serif, lang: language, top-edge: 0.8em, bottom-edge: -0.2em)
  set text(region: "cn") if chinese
  // Chinese words in another language's text keep their Chinese forms.
  show: it => if language in ("zh", "ja", "ko") { it } else {
    show regex("\p{Han}+"): set text(lang: "zh", region: "cn")
    it
  }
  set par(justify: true, leading: if chinese { 0.62em } else { 0.38em }, spacing: 0.85em)
  set strong(delta: 200)
  show strong: set text(font: (latin("Libertinus Serif"), ..spare-bold))
  // Chinese has no italics, and is stressed by dots.
  show emph: it => {
    let dots = (thickness: 0.13em, cap: "round", dash: (array: (0em, 1em), phase: 0.5em))
    show regex("\p{Han}+"): underline.with(stroke: dots, offset: 0.3em, evade: false)
    it
  }
  show math.equation: set text(font: ("New Computer Modern Math", ..serif))
  set list(indent: 1em, body-indent: 0.6em, spacing: 0.7em)
  set enum(indent: 0.6em, body-indent: 0.6em, spacing: 0.7em)
  set highlight(fill: rgb("#fbeeb0"))
  set footnote.entry(separator: line(length: 25%, stroke: 0.4pt), indent: 0em)
  show footnote.entry: set text(8.5pt)
  body
}

// Pages

#let title-page(cover) = page({
  set par(justify: false)
  v(1fr)
  line(length: 100%, stroke: 2pt + ink.accent)
  block(above: 1.6em, below: 2em, text(30pt, ..heavy, cover.title))
  block(width: 85%, text(13pt, fill: ink.muted, cover.description))
  block(above: 3em, text(15pt, cover.author))
  v(2fr)
  set text(9pt, font: sans, fill: ink.muted)
  if cover.site_url != "" { par(link(cover.site_url)) }
  par(cover.copyright)
})

// The printed number. Asking the page counter for it makes the whole layout a tenth slower.
#let page-of(place) = place.page() - query(<division>).first().location().page() + 1
#let folio(number) = text(8.5pt, font: sans, [#number])

// `shown` gets the spot's page. The first layout knows no spots yet, and must take the same room.
#let linked(spot, shown) = context {
  let found = query(spot)
  if found == () { shown([00]) } else {
    let at = found.first().location()
    link(at, shown([#page-of(at)]))
  }
}

// The bookmark gets `title`, and the page shows `shown`.
#let titled(level, title, shown) = {
  show heading: _ => shown
  set par(justify: false)
  heading(level: level, title)
}

#let opening(number, title, size: 20pt) = block(sticky: true, below: 22pt, width: 100%, {
  set text(..heavy)
  set par(leading: 0.4em)
  if number != "" { block(below: 10pt, text(size * 0.6, fill: ink.accent, number)) }
  // One that is just too long for a line is set smaller, rather than leave a word on the next.
  block(below: 12pt, context {
    let share = line-width / calc.max(1pt, measure(text(size, title)).width)
    text(if 0.82 < share and share < 1 { size * share * 0.99 } else { size }, title)
  })
  line(length: 100%, stroke: 0.8pt + ink.accent)
})

// Typst's own outline is empty until a first layout has found the headings. All pages would then
// move, and be laid out a third time.
#let contents(title, depth, entries) = page(numbering: "i", footer: context align(center, folio(counter(page).display("i"))), {
  counter(page).update(1)
  titled(1, title, opening("", title))
  set par(justify: false)
  for (level, is-section, name, spot) in entries.filter(it => it.first() <= depth) {
    set text(if is-section { 9.5pt } else if level == 1 { 11.5pt } else { 10pt })
    set text(font: sans) if not is-section
    set text(..heavy) if level == 1
    let dots = text(fill: ink.muted, font: sans, weight: 400, repeat(gap: 0.3em)[.])
    block(
      above: if is-section { 0.45em } else if level == 1 { 1.6em } else { 1em },
      below: 0.45em,
      inset: (left: if is-section { 4.2em } else { 0em }),
      sticky: not is-section and level < depth,
      linked(spot, number => [#name #box(width: 1fr, dots)#box(width: 2em, align(right, number))]),
    )
  }
})

#let division(kind, level, anchor, number, title, name, above, spot, body) = {
  // The running heads are plain text, so no page has to search the book for them.
  let start = label(anchor)
  set page(numbering: "1", footer: none, header: context {
    if kind != "chapter" and locate(start).page() != here().page() {
      set text(8.5pt, font: sans, fill: ink.muted)
      set par(justify: false, leading: 0.3em)
      let is-left = calc.even(page-of(here()))
      let cells = (folio(page-of(here())), if is-left { above } else { name })
      block(stroke: (bottom: 0.4pt + ink.rule), inset: (bottom: 5pt), if is-left {
        grid(columns: (3em, 1fr), align: (left + bottom, right), ..cells)
      } else {
        grid(columns: (1fr, 3em), align: (left, right + bottom), ..cells.rev())
      })
    }
  })
  set page(footer: context if locate(start).page() == here().page() {
    align(center, folio(page-of(here())))
  })
  [#metadata(none)#start#metadata(none)<division>]
  spot
  v(if kind == "chapter" { 120pt } else { 12pt })
  titled(level, name, opening(number, title, size: if kind == "chapter" { 28pt } else { 19pt }))
  set text(9.5pt) if kind == "appendix"
  body
}

#let section(level, rank, spot, title, body) = {
  let size = (13.5pt, 11.5pt).at(rank - 2, default: 10.5pt)
  set heading(bookmarked: rank <= 3)
  let shown = text(size, ..heavy, body)
  titled(level, title, block(sticky: true, above: 1.5 * size, below: 0.85 * size, spot + shown))
}

// Text

#let P(body, indent: false) = {
  parbreak()
  if indent and chinese { h(2em) }
  body
  parbreak()
}
#let held(body) = block(sticky: true, width: 100%, body)
#let mono(body) = text(0.85em, font: typewriter, hyphenate: false, body)
#let small(body) = text(0.85em, body)
#let key(body) = box(stroke: 0.4pt + ink.muted, radius: 2pt, inset: (x: 2pt), outset: (y: 1pt), mono(body))
#let term(body) = block(sticky: true, strong(body))
#let indented(body) = pad(left: 2em, body)
#let centred(body) = align(center, body)
#let rule = align(center, block(spacing: 1.4em, line(length: 30%, stroke: 0.5pt + ink.rule)))
#let quotation(body) = block(inset: (left: 1.2em, y: 0.2em), stroke: (left: 1.5pt + ink.rule), body)
#let numbered(name) = { text(..heavy, 0.95em, name); h(0.7em) }
#let note(number, body) = footnote(numbering: _ => number, body)
#let work(body) = par(hanging-indent: 2em, justify: false, body)
#let web(address, body) = link(address, text(ink.accent, body))
#let aside(body) = {
  v(4pt, weak: true)
  set par(justify: false)
  block(width: 100%, align(right, text(7.5pt, font: sans, fill: ink.muted, body)))
}
#let letter(body) = block(sticky: true, above: 1.3em, below: 0.7em, text(..heavy, body))
#let entries(body) = columns(3, gutter: 12pt, {
  set text(8.5pt)
  set par(justify: false, hanging-indent: 1.5em, leading: 0.35em, spacing: 0.5em)
  body
})

#let jump(spot, body, page) = linked(spot, number => text(ink.accent, {
  if page == "after" { text(black, body); h(0.7em); strong(number) }
  else if page == "instead" { number }
  else { body }
  if page == "beside" {
    text(7.5pt, font: sans, weight: 400, fill: ink.muted)[#sym.wj#h(0.3em)#sym.wj#box[p.#number]#h(0.15em)]
  }
}))

#let callout(kind, title, body) = {
  let colour = if kind in ("warning", "important") { ink.number }
    else if kind in ("danger", "failure", "bug") { rgb("#b3261e") }
    else if kind in ("tip", "success") { ink.string }
    else if kind in ("tab", "quotation", "proof") { ink.muted }
    else { ink.accent }
  let heading = if title != none {
    block(sticky: true, below: 0.7em, text(0.95em, ..heavy, fill: colour, title))
  }
  if kind == "reading" {
    set text(9pt)
    set par(justify: false, leading: 0.45em)
    set list(spacing: 0.45em, indent: 0em)
    let both = grid(columns: (if chinese { 5.5em } else { 9em }, 1fr), heading, body)
    context block(above: 0.8em, sticky: true, breakable: measure(both, width: line-width).height > 150pt, both)
  } else if kind == "unit" {
    block(above: 2em, heading + body)
  } else {
    let frame = (stroke: (left: 2pt + colour), fill: colour.lighten(95%), inset: (x: 10pt, y: 8pt))
    block(width: 100%, spacing: 1.2em, ..frame, heading + body)
  }
}

// Each line is its indentation and its text. One that is too long goes on further in.
#let listing(lines, is-long, is-output, origin) = {
  let row((depth, line)) = par(
    hanging-indent: calc.min(depth + 4, 40) * 0.602em, if line == [] { " " } else { line },
  )
  let rows(lines) = lines.map(row).join()
  let ground = if is-output { (stroke: (left: 1pt + ink.rule)) } else { (fill: ink.tint, radius: 2pt) }
  block(width: 100%, spacing: 1.1em, inset: 7pt, breakable: is-long, ..ground, {
    set align(left)
    set text(7.6pt, font: typewriter, hyphenate: false, cjk-latin-spacing: none)
    set par(justify: false, leading: 0.42em, spacing: 0.42em, linebreaks: "simple")
    // A page has at least four of its lines.
    if lines.len() <= 12 { rows(lines) } else {
      for line in lines.slice(0, 3) { held(row(line)) }
      rows(lines.slice(3, -4))
      for line in lines.slice(-4, -1) { held(row(line)) }
      row(lines.last())
    }
    if origin != "" { align(right, text(6.5pt, font: sans, fill: ink.muted, origin)) }
  })
}

// Figures and tables

#let plate(file, width, shape, alt) = context {
  set text(font: "Noto Sans SC") // For an SVG whose own fonts we lack.
  let shape = if shape == none { 100pt / measure(image(file, width: 100pt)).height } else { shape }
  let most = calc.min(line-width, tallest-picture * shape)
  let wanted = calc.min(most, if type(width) == ratio { width * line-width } else { width })
  let picture(width) = image(file, width: width, alt: alt)
  if wanted < 30pt { box(picture(wanted), baseline: 15%) }
  else { box(layout(room => picture(calc.min(wanted, room.width)))) }
}

// Centred while it fits on one line.
#let caption(body) = align(center, block(above: 0.9em, inset: (x: 2em), {
  set align(left)
  set text(9pt)
  set par(leading: 0.5em, spacing: 0.5em)
  body
}))

#let illustration(body, caption, whole: true) = block(width: 100%, spacing: 1.4em, breakable: not whole, {
  if whole { align(center, body) } else { body }
  caption
})

// A figure floats to the foot of its page or of the next, so it never precedes the words that lead
// up to it. One that does not float waits for those that do.
#let placed(figure, floats) = if floats { place(bottom, float: true, clearance: 1.4em, figure) } else {
  place.flush()
  figure
}

#let panels(widest, states) = {
  let columns = if widest < 150pt { 3 } else if widest < 300pt { 2 } else { 1 }
  let panel((picture, words)) = block(breakable: false, width: 100%, {
    align(center, picture)
    set text(8.5pt)
    set par(leading: 0.45em, spacing: 0.45em)
    align(center, block(above: 0.6em, align(left, words)))
  })
  let rows = states.chunks(columns)
  for (at, row) in rows.enumerate(start: 1) {
    let width = (100% - (columns - 1) * 1.4em) / columns
    let cells = grid(columns: (width,) * row.len(), gutter: 1.4em, ..row.map(panel))
    block(width: 100%, spacing: 1.2em, breakable: false, sticky: at == rows.len(), align(center, cells))
  }
}

#let table-title(body) = block(sticky: true, above: 1.4em, below: -0.5em, width: 100%, caption(body))

#let ruled(columns, heads, rows, size, head, body) = context {
  set text(size)
  set par(justify: false, leading: 0.4em)
  let shown = table(
    columns: columns, align: left + horizon, inset: (x: 0.6em, y: 0.45em), stroke: none,
    table.hline(stroke: 0.8pt),
    ..if head != () { (table.header(..head), table.hline(y: heads, stroke: 0.4pt)) },
    ..body,
    table.hline(y: rows, stroke: 0.8pt),
  )
  let is-long = rows > 14 or measure(shown, width: line-width).height > 300pt
  block(width: 100%, spacing: 1.2 * 10.5pt, breakable: is-long, align(center, shown))
}

// Formulas

// As content, since two symbols would join into a string, which is set as a word.
#let S(sign) = [#symbol(sign)]
#let A = $&$.body
#let M = math.equation
#let words(body) = math.class("normal", text(font: ("New Computer Modern", ..serif), body))
#let boxed(body) = box(stroke: 0.5pt, inset: 0.3em, M(math.display(body)))
#let flattened(body, ..size) = box(..size, M(math.display(body)))

// A formula that is wider than the line, or taller than the page, is set smaller.
#let fitted(formula, room) = {
  let (width, height) = measure(formula)
  let excess = calc.max(width / calc.max(room, 20pt), height / 660pt)
  if excess <= 1 { formula } else { scale(100% / excess, reflow: true, box(width: width, formula)) }
}

#let displayed(body, tag: "") = block(width: 100%, spacing: 1.1em, layout(room => {
  let formula = M(block: true, body)
  let (width, margin) = (measure(formula).width, if tag == "" { 0pt } else { measure(tag).width + 8pt })
  if width * 0.7 > room.width - margin {
    // Too small to read on one line: it breaks at its operators.
    let broken = block(width: room.width - margin, par(justify: false, leading: 1em, M(math.display(body))))
    if measure(broken).height > 1.6 * measure(formula).height { formula = broken }
  }
  let left-margin = if width + 2 * margin > room.width { 0pt } else { margin }
  grid(
    columns: (left-margin, 1fr, margin), align: (left, center + horizon, right + horizon),
    [], fitted(formula, room.width - margin), tag,
  )
}))

// Each number hangs from its own row, so that it keeps that row's baseline.
#let aligned(rows, tags) = block(width: 100%, spacing: 1.1em, layout(room => {
  let lines(rows) = M(block: true, math.mat(delim: none, column-gap: 1.5em, row-gap: 0.7em, ..rows))
  let margin = calc.max(..tags.map(it => measure(it).width + if it == "" { 0pt } else { 8pt }))
  let width = measure(lines(rows.map(it => it + ([],)))).width
  let reach = calc.max((room.width - width) / 2, margin)
  let hung(tag) = box(width: 0pt, align(left, box(width: reach, align(right, text(font: serif, tag)))))
  let whole = lines(rows.zip(tags).map(((row, tag)) => row + (hung(tag),)))
  align(right, fitted(box(width: width + reach, align(left, box(width: width, whole))), room.width))
}))
