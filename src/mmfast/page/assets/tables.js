// What remains: the codes themselves, their symbols peg by peg, and how a guess splits them.

const FEW = 24;
const MOST_ROWS = 12;

function showSection(id, ...content) {
  byId(id).hidden = content.length === 0;
  fill(byId(id), ...content);
}

function drawTable(corner, columns, rows) {
  const heads = columns.map((name) => element("th", { scope: "col" }, name));
  const body = rows.map(([name, cells]) =>
    element("tr", {}, element("th", { scope: "row" }, name), cells),
  );
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, element("td.corner", {}, corner), heads)),
    element("tbody", {}, body),
  );
  return element("div.scroll", {}, table);
}

function showCandidates(rules, { count, estimated, candidates }, choose) {
  if (estimated || count > FEW || count === 1) return showSection("candidates");
  const weighed = candidates.map((code) => ({ code, weight: rules.weightOf(code) }));
  const total = sum(weighed.map(({ weight }) => weight));
  const choices = weighed
    .sort((one, other) => other.weight - one.weight)
    .map(({ code, weight }) => {
      const choice = drawChoice(rules, code, choose);
      if (rules.weights && total > 0) choice.append(element("small", {}, percent(weight / total)));
      return choice;
    });
  showSection(
    "candidates",
    element("h2", {}, `The ${count} ${termsOf(rules).code}s that fit`),
    element("div.codes", {}, choices),
  );
}

function showGrid(rules, { count, estimated, uses }) {
  const { code, symbol, peg } = termsOf(rules);
  const drawCell = (used) => {
    if (!used)
      return element(
        "td.out",
        { "aria-label": estimated ? "not seen" : "ruled out" },
        estimated ? "0%" : "×",
      );
    if (used === count && !estimated)
      return element("td.certain", { "aria-label": "certain" }, "✓");
    return element("td.heat", { "--share": used / count }, percent(used / count));
  };
  const shown = range(rules.colors).filter(
    (color) => rules.colors <= MOST_ROWS || uses.some((each) => each[color]),
  );
  const rows = shown.map((color) => [
    drawPeg(rules, color),
    uses.map((each) => drawCell(each[color])),
  ]);
  const others = shown.length < rules.colors ? `, as is any other ${symbol}` : "";
  showSection(
    "grid",
    element("h2", {}, `${capital(symbol)}s by ${peg}`),
    drawTable(
      capital(peg),
      uses.map((_, at) => at + 1),
      rows,
    ),
    element(
      "p.quiet",
      {},
      estimated
        ? "Estimated from a sample."
        : `Share of the ${code}s that fit; × is ruled out${others}.`,
    ),
  );
}

function showProfile(rules, guess, { counts, estimated }) {
  const keys = Object.keys(counts);
  const largest = keys.reduce((most, key) => Math.max(most, counts[key]), 0);
  const drawCell = (key) => {
    if (rules.outcomesOf(key).length === 0) return element("td");
    if (!counts[key]) return element("td.out", {}, "0");
    return element(
      "td.heat",
      { "--share": counts[key] / largest, "data-feedback": key },
      figure(counts[key]),
    );
  };
  const numbers = range(rules.pegs + 1);
  const label = (kind, count) =>
    element("span.label", { "aria-label": `${count} ${kind}` }, drawKey(kind), count);
  const isPair = rules.countNames.length === 2;
  const listed = rules.hasMarks
    ? keys.sort((one, other) => counts[other] - counts[one]).slice(0, MOST_ROWS)
    : keys;
  const rows = isPair
    ? numbers.map((exact) => [
        label("exact", exact),
        numbers.map((near) => drawCell(`${exact},${near}`)),
      ])
    : listed.map((key) => [drawFeedback(rules, key), drawCell(key)]);
  const columns = isPair
    ? numbers.map((count) => label("misplaced", count))
    : [`${capital(termsOf(rules).code)}s`];
  const parts =
    counted(keys.length, "part") + (listed.length < keys.length ? `, ${listed.length} shown` : "");
  showSection(
    "profile",
    element("h2", {}, "How ", drawCode(rules, guess), " splits them"),
    drawTable("", columns, rows),
    element(
      "p.quiet",
      {},
      isPair && element("span.axes", {}, "Exact down, misplaced across."),
      `${parts}; the largest has ${estimated ? "about " : ""}${figure(largest)}.`,
    ),
  );
}
