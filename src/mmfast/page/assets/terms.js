// The words for a game, its parts and its feedback.

const MARK_NAMES = { G: "exact", Y: "misplaced", B: "absent" };

/** Which of the WORD_GAMES these rules are, if any. */
function wordGameOf({ words, hasMarks, feedback, tries }) {
  if (words && hasMarks) return "wordle";
  return words && feedback === "exact" && tries < Infinity ? "fallout" : undefined;
}

/** What this game's players call it, and its parts. */
function termsOf(rules) {
  const { pegs, colors, repeats, symbols, words, hasMarks } = rules;
  if (words) {
    const title = { wordle: "Wordle", fallout: "Fallout terminal" }[wordGameOf(rules)];
    return { title: title ?? "Word game", code: "word", symbol: "letter", peg: "place" };
  }
  if (symbols.includes("0") && symbols.every((symbol) => DIGITS.includes(symbol))) {
    const title = repeats || hasMarks ? "Number code" : "Bulls and Cows";
    const keys = repeats ? null : { exact: "bull", misplaced: "cow" };
    return { title, code: "code", symbol: "digit", peg: "place", keys };
  }
  const title = pegs === 5 && colors === 8 ? "Super Mastermind" : "Mastermind";
  return { title, code: "code", symbol: "colour", peg: "peg" };
}

function describeRules(rules) {
  const { code, symbol, peg } = termsOf(rules);
  const words = [
    counted(rules.pegs, rules.words ? symbol : peg),
    rules.words ? counted(rules.words.length, code) : counted(rules.colors, symbol),
    rules.guess_words && counted(rules.guess_words.length, "further guess", "further guesses"),
    !rules.repeats && "no repeats",
    rules.zero >= 0 && "no leading zero",
    { any: "any row as a guess", possible: "only guesses that could win", hard: "hard mode" }[
      rules.guesses
    ],
    { exact: "exact matches only", total: "one count", naive: "naive counts" }[rules.feedback],
    rules.hasMarks && `a mark for each ${peg}`,
    rules.weights && `some ${code}s likelier than others`,
    rules.tries < Infinity && counted(rules.tries, "try", "tries"),
  ];
  return words.filter(Boolean).join(", ");
}

/** Such as ["1 exact", "2 misplaced"]. */
function describeFeedback(rules, key) {
  if (rules.hasMarks) return [...key].map((mark) => MARK_NAMES[mark]);
  if (key === "win") return ["the secret"];
  const { keys } = termsOf(rules);
  return key.split(",").map((count, at) => {
    const name = rules.countNames[at];
    if (name === "common") return `${count} in common`;
    return `${count} ${keys ? keys[name] + (count === "1" ? "" : "s") : name}`;
  });
}

/** How to read a bare key, such as " (bulls, cows)". */
function feedbackLegend(rules) {
  if (rules.hasMarks) return " (G exact, Y misplaced, B absent)";
  if (rules.countNames.length === 1) return "";
  return termsOf(rules).keys ? " (bulls, cows)" : " (exact, misplaced)";
}

function exampleFeedback({ hasMarks, pegs, countNames }) {
  if (hasMarks) return "GYB".padEnd(pegs, "B").slice(0, pegs);
  return countNames.length === 2 ? "1,0" : "1";
}

const writeMove = (rules, { guess, feedback }) => `${rules.write(guess)}=${feedback}`;
