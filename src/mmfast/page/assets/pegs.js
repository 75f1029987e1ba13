// Draws codes and feedback. Every peg shows its symbol and every feedback is also in words, so
// nothing depends on telling colours apart.

const knownPaints = new WeakMap();

/** Each symbol's `color`, `paint`, `ink` and `label`, chosen as in mmfast/display/palette.py. */
function paintsOf(rules) {
  if (knownPaints.has(rules)) return knownPaints.get(rules);
  const { symbols, words } = rules;
  const isUnnamed = [DIGITS.slice(1), LETTERS.slice(0, DATA.colors.length)].some((run) =>
    startsWith(run, symbols),
  );
  const named = (letter) =>
    Object.keys(DATA.color_letters).find((name) => colorLetter(name) === letter);
  const colors = symbols.map((symbol, at) => {
    if (words) return undefined;
    if (isUnnamed) return DATA.colors[at];
    return areColorLetters(symbols) ? named(symbol.toUpperCase()) : colorName(symbol);
  });
  const labels = symbols.filter((symbol, at) => !colors[at] || lengthOf(symbol) === 1);
  const paints = symbols.map((symbol, at) => {
    if (!colors[at]) return { label: symbol };
    const [paint, ink] = DATA.paints[colors[at]];
    const label = lengthOf(symbol) === 1 ? symbol : shortName(symbols, symbol, labels);
    labels.push(label);
    return { color: colors[at], paint, ink, label };
  });
  knownPaints.set(rules, paints);
  return paints;
}

/** A painted peg is round, so it has room for a letter or two of its name, not yet `taken`. */
function shortName(symbols, symbol, taken) {
  const others = symbols.filter((other) => other !== symbol).map((other) => other.toLowerCase());
  const name = symbol.toLowerCase();
  const isClear = (start) => !others.some((other) => other.startsWith(start));
  const [initial, secondWord] = [name[0], /[-_](.)/.exec(name)?.[1]];
  const choices = [
    ...(secondWord ? [initial + secondWord] : []),
    ...[initial, name.slice(0, 2)].filter(isClear),
    ...[...name.slice(1)].reverse().map((letter) => initial + letter),
  ].map(capital);
  // "Be" would read as beige, so it is no label for blue beside it.
  const isFree = (label) => !taken.includes(label) && isClear(label.toLowerCase());
  return choices.find(isFree) ?? `${initial.toUpperCase()}${symbols.indexOf(symbol) + 1}`;
}

function drawPeg(rules, index) {
  if (index === undefined || index < 0) return element("span.peg.hole", {}, index < 0 && "?");
  const { paint = "", ink = "", label } = paintsOf(rules)[index];
  const kind = (paint ? "" : ".plain") + (lengthOf(label) > 1 ? ".long" : "");
  const title = label !== rules.symbols[index] && rules.symbols[index];
  return element(`span.peg${kind}`, { "--paint": paint, "--ink": ink, title }, label);
}

function drawCode(rules, code) {
  const names = code.map((index) => rules.symbols[index]);
  return element(
    rules.separator ? "span.code.spaced" : "span.code",
    {
      role: "img",
      "aria-label": names.join(" "),
      "data-code": rules.write(code),
      "--pegs": rules.pegs,
    },
    code.map((index) => drawPeg(rules, index)),
  );
}

/** A code that enters the editor when it is tapped. */
function drawChoice(rules, code, choose) {
  const choice = button(".choice", () => choose(code), drawCode(rules, code));
  choice.title = "Use as the guess";
  return choice;
}

/** A key peg in its tray of four holes. A bare circle would pass for a radio button. */
function drawKey(kind) {
  const keys = [kind, "none", "none", "none"].map((each) => element(`i.key.${each}`));
  return element("span.keys.sample", { "aria-hidden": "true", "--across": 2 }, keys);
}

/** The key pegs of the board: black for exact, white for misplaced. */
function drawKeys(rules, key) {
  const [first, second = 0] =
    key === "win" ? [rules.pegs] : key.split(",").map((count) => Number(count) || 0);
  const [black, white] = rules.feedback === "total" && key !== "win" ? [0, first] : [first, second];
  const kind = (at) => (at < black ? "exact" : at < black + white ? "misplaced" : "none");
  const keys = range(rules.pegs).map((at) => element(`i.key.${kind(at)}`));
  return element(
    "span.keys",
    { "aria-hidden": "true", "--across": Math.ceil(rules.pegs / 2) },
    keys,
  );
}

function drawFeedback(rules, key) {
  const words = describeFeedback(rules, key);
  if (rules.hasMarks) {
    const marks = [...key].map((mark) => element(`i.mark.${MARK_NAMES[mark]}`, {}, mark));
    return element(
      "span.feedback.marks",
      { role: "img", "aria-label": words.join(", "), "data-key": key },
      marks,
    );
  }
  const lines = words.map((part, at) =>
    element("span", {}, at + 1 < words.length ? `${part}, ` : part),
  );
  return element(
    "span.feedback",
    {},
    drawKeys(rules, key),
    element("span.words", { "data-key": key }, lines),
  );
}
