// Turns a choice of game into rules, as mmfast/parse/settings.py does, and finds words for them.
// A choice is a preset's name, PEGSxCOLORS, or keywords of mmfast.Game.

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const DIGITS = [..."0123456789"];
const USUAL = { repeats: true, leading_zero: true, guesses: "legal", feedback: "standard" };

/** The rules, with how the player writes them: `choice`, `isDefault` and `notation`. */
function readGame(choice) {
  const { marks, counts, ...keywords } = keywordsOf(choice);
  const fixed = DATA.strategy;
  const game = fixed ? renamed(fixed.game, keywords.symbols) : readKeywords(keywords);
  const isDefault = !keywords.symbols && (fixed ? fixed.is_default : !game.words);
  const rules = Object.assign(new Rules(game), {
    choice,
    isDefault: isDefault && game.symbols.length <= DATA.colors.length,
    notation: marks || counts ? readNotation(marks, counts) : (fixed?.notation ?? NO_NOTATION),
  });
  if (!fixed && !DATA.served && rules.secretCount > MOST_LISTED) {
    const most = `this page goes through at most ${figure(MOST_LISTED)}`;
    throw badInput(`this game has ${counted(rules.secretCount, "code")}, and ${most}`);
  }
  return rules;
}

function keywordsOf(choice) {
  if (typeof choice !== "string") return choice;
  const name = choice.trim().toLowerCase();
  const [, pegs, colors] = /^(\d+)x(\d+)$/.exec(name) ?? [];
  if (pegs) return { pegs: Number(pegs), colors: Number(colors) };
  if (!Object.hasOwn(DATA.presets, name)) throw badInput(`there is no game called '${choice}'`);
  return DATA.presets[name];
}

function readKeywords({ pegs, colors, symbols, words, guess_words, ...others }) {
  const game = { pegs: readSize("pegs", pegs ?? 4, DATA.limits.pegs), ...USUAL, ...others };
  if (game.feedback === "wordle") game.feedback = "per-peg";
  for (const name of ["guesses", "feedback"]) {
    const known = [...byId("custom").elements[name].options].map((option) => option.value);
    if (!known.includes(game[name])) throw badInput(`${name} must be one of ${known.join(", ")}`);
  }
  if (words) Object.assign(game, readWordGame(words, guess_words, pegs));
  else if (guess_words) throw badInput("further guesses add to a list of words: paste that too");
  else if (symbols) game.symbols = readSymbols(symbols);
  else game.symbols = defaultSymbols(readSize("colours", colors ?? 6, DATA.limits.colors));
  game.leading_zero ||= !game.symbols.includes("0");
  if (game.feedback === "per-peg" && game.pegs > DATA.limits.marked_pegs) {
    throw badInput(`a game that marks each peg has at most ${DATA.limits.marked_pegs} of them`);
  }
  if (!game.repeats && game.symbols.length < game.pegs) {
    throw badInput(`${game.pegs} pegs without repeats need at least ${game.pegs} colours`);
  }
  if (new Rules(game).secretCount === 0)
    throw badInput("no code can be the secret under these rules");
  return game;
}

function readSize(name, size, most) {
  if (Number.isInteger(size) && size >= 1 && size <= most) return size;
  throw badInput(`a game has 1 to ${most} ${name}`);
}

/** An exported page keeps its game, but the colours may go by other names. */
function renamed(game, text) {
  if (!text) return game;
  const symbols = readSymbols(text);
  if (!canRename(game)) throw badInput("this game's symbols cannot be renamed");
  if (symbols.length === game.symbols.length) return { ...game, symbols };
  throw badInput(`this game has ${counted(game.symbols.length, "colour")}, not ${symbols.length}`);
}

const canRename = (game) => !game.words && game.leading_zero;

function defaultSymbols(colors) {
  if (colors === DIGITS.length) return DIGITS;
  const isLettered = colors > DIGITS.length && colors <= LETTERS.length;
  return isLettered ? LETTERS.slice(0, colors) : range(colors).map((at) => `${at + 1}`);
}

const splitNames = (text) => text.split(/[\s,]+/).filter(Boolean);

/** "RGBY", "red green blue", "red,green,blue", or a range such as "1-12" or "A-F". */
function readSymbols(text) {
  let symbols = splitNames(text);
  if (symbols.length === 1 && !text.includes(",")) {
    const [, first, last] = /^(\d\d?)-(\d\d?)$/.exec(symbols[0]) ?? [];
    const isLetters = /^([A-Z]-[A-Z]|[a-z]-[a-z])$/.test(symbols[0]);
    const [from, , to] = [...symbols[0]].map((letter) => letter.charCodeAt(0));
    if (first) symbols = range(last - first + 1).map((at) => `${at + Number(first)}`);
    else if (isLetters) symbols = range(to - from + 1).map((at) => String.fromCharCode(from + at));
    else symbols = [...symbols[0]];
  }
  readSize("symbols", symbols.length, DATA.limits.colors);
  const twice = symbols.find((symbol, at) => symbols.indexOf(symbol) < at);
  if (twice) throw badInput(`the symbol '${twice}' is given twice`);
  return symbols;
}

function readWordGame(words, guessWords = [], length = undefined) {
  const lists = [words, guessWords];
  const pegs = readSize("letters in a word", length ?? commonestLength(lists[0]), DATA.limits.pegs);
  const isUpper = lists.flat().every((word) => word === word.toUpperCase());
  const [secrets, guesses] = lists.map((list) => {
    const cased = list.map((word) => (isUpper ? word : word.toLowerCase()));
    return new Set(cased.filter((word) => lengthOf(word) === pegs));
  });
  if (secrets.size === 0) throw badInput(`the list has no word of ${counted(pegs, "letter")}`);
  if (Math.max(secrets.size, guesses.size) > DATA.limits.words) {
    throw badInput(
      `a list has at most ${figure(DATA.limits.words)} words here: leave out the rare ones`,
    );
  }
  let letters = new Set([...secrets, ...guesses].join(""));
  readSize("different letters", letters.size, DATA.limits.colors);
  for (const alphabet of [LETTERS, LETTERS.map((letter) => letter.toLowerCase()), DIGITS]) {
    const all = new Set([...letters, ...alphabet]); // a played guess may use any of them
    if (all.size < letters.size + alphabet.length && all.size <= DATA.limits.colors) letters = all;
  }
  const more = [...guesses].filter((word) => !secrets.has(word)).sort();
  return {
    ...{ pegs, symbols: [...letters].sort(), repeats: true, leading_zero: true },
    ...{ words: [...secrets].sort(), ...(more.length > 0 && { guess_words: more }) },
  };
}

/** Everything that decides strategies, whatever the symbols are called. */
function shapeOf({ pegs, colors, repeats, zero, guesses, feedback, words, guess_words }) {
  const pool = guesses === "any" && repeats && zero < 0 && !words ? "legal" : guesses;
  return JSON.stringify([pegs, colors, repeats, zero, pool, feedback, words, guess_words]);
}

/** What this game's players call it, and its parts. */
function termsOf({ pegs, colors, repeats, symbols, words, hasMarks }) {
  if (words) {
    return {
      title: hasMarks ? "Wordle" : "Word game",
      code: "word",
      symbol: "letter",
      peg: "place",
    };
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
    { any: "any row as a guess", possible: "only guesses that could win" }[rules.guesses],
    { exact: "exact matches only", total: "one count", naive: "naive counts" }[rules.feedback],
    rules.hasMarks && `a mark for each ${peg}`,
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

const MARK_NAMES = { G: "exact", Y: "misplaced", B: "absent" };
