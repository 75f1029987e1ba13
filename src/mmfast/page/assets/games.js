// Turns a choice of game into rules, as mmfast/parse/settings.py does, and finds words for them.
// A choice is a preset's name, PEGSxCOLORS, or keywords of mmfast.Game.

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const DIGITS = [..."0123456789"];
const USUAL = { repeats: true, leading_zero: true, guesses: "legal", feedback: "standard" };
const KINDS = {
  guesses: ["legal", "any", "possible", "hard"],
  feedback: ["standard", "per-peg", "naive", "exact", "total"],
};
const MOST_TRIES = 100;
const SHADES = ["light", "dark", "pale", "deep", "bright"]; // as in "pale pink"

/**
 * The rules, with the number of `tries`, and with how the player writes them: `choice`, `accents`,
 * `isDefault` and `notation`.
 */
function readGame(choice) {
  const keywords = keywordsOf(choice);
  const { symbols, marks, counts, max_guesses } = keywords;
  const fixed = DATA.strategy;
  const game = fixed ? renamed(fixed.game, symbols) : readKeywords(keywords);
  const isDefault = !symbols && (fixed ? fixed.is_default : !game.words);
  const tries = fixed?.max_guesses ?? max_guesses;
  const rules = Object.assign(new Rules(game), {
    choice,
    accents: keywords.accents ?? fixed?.notation.accents,
    isDefault: isDefault && game.symbols.length <= DATA.colors.length,
    notation: marks || counts ? readNotation(marks, counts) : (fixed?.notation ?? NO_NOTATION),
    tries:
      tries === undefined ? Infinity : readSize("tries", tries, fixed?.max_guesses ?? MOST_TRIES),
  });
  if (!fixed && !DATA.served && rules.secretCount > MOST_LISTED) {
    const most = `this page goes through at most ${figure(MOST_LISTED)}`;
    throw badInput(`this game has ${counted(rules.secretCount, "code")}, and ${most}`);
  }
  return fixed ? rules : playedAs(rules, weighted(rules, keywords));
}

/** Another game, with the same player's settings. */
function playedAs({ choice, accents, isDefault, notation, tries }, game) {
  return Object.assign(new Rules(game), { choice, accents, isDefault, notation, tries });
}

/** The guesses that the player has left. Past the last try, the advice takes no limit. */
const triesLeft = ({ tries }, moves) => (moves.length < tries ? tries - moves.length : Infinity);

function keywordsOf(choice) {
  if (typeof choice !== "string") return choice;
  const name = choice.trim().toLowerCase();
  const [, pegs, colors] = /^(\d+)x(\d+)$/.exec(name) ?? [];
  if (pegs) return { pegs: Number(pegs), colors: Number(colors) };
  if (!Object.hasOwn(DATA.presets, name)) throw badInput(`there is no game called '${choice}'`);
  return DATA.presets[name];
}

function readKeywords(keywords) {
  const { pegs, colors, symbols, words, guess_words } = keywords;
  const game = { pegs: readSize("pegs", pegs ?? 4, DATA.limits.pegs) };
  for (const [name, usual] of Object.entries(USUAL)) game[name] = keywords[name] ?? usual;
  if (game.feedback === "wordle") game.feedback = "per-peg";
  for (const [name, known] of Object.entries(KINDS)) {
    if (!known.includes(game[name])) throw badInput(`${name} must be one of ${known.join(", ")}`);
  }
  if (game.guesses === "hard" && game.feedback !== "per-peg") {
    throw badInput("hard mode needs a mark for each peg");
  }
  if (words) Object.assign(game, readWordGame(keywords));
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

const canRename = (game) => !game.words && !game.weights && game.leading_zero;

function defaultSymbols(colors) {
  if (colors === DIGITS.length) return DIGITS;
  const isLettered = colors > DIGITS.length && colors <= LETTERS.length;
  return isLettered ? LETTERS.slice(0, colors) : range(colors).map((at) => `${at + 1}`);
}

const splitNames = (text) => text.split(/[\s,]+/).filter(Boolean);

/** The CSS colour that a name such as Light-Blue stands for, or undefined. */
function colorName(symbol) {
  const name = symbol.toLowerCase().replace(/[-_]/g, "");
  return Object.hasOwn(DATA.paints, name) ? name : undefined;
}

/**
 * The names in a list. A name of two words gets a hyphen, since spaces set a code's symbols apart.
 * Between commas, two words are one name unless both are colours. Without commas, they are one name
 * only if the first is no colour itself, as in "light blue" or "sky blue" but not "green yellow".
 */
function symbolNames(text) {
  return text.split(",").flatMap((part) => {
    const words = splitNames(part);
    const isOne = words.length === 2 && (colorName(words.join("")) || !words.every(colorName));
    if (text.includes(",") && isOne) return words.join("-");
    const names = [];
    for (const word of words) {
      const last = names.at(-1) ?? "";
      const isShade = SHADES.includes(last.toLowerCase()) && colorName(word);
      const goesOn = isShade || (last && !colorName(last) && colorName(last + word));
      names.push(goesOn ? `${names.pop()}-${word}` : word);
    }
    return names;
  });
}

/** "RGBY", "red green blue", "light blue, red", or a range such as "1-12" or "A-F". */
function readSymbols(text) {
  let symbols = symbolNames(text);
  if (symbols.length === 1 && !/[,\s]/.test(text.trim())) {
    const [, first, last] = /^(\d\d?)-(\d\d?)$/.exec(symbols[0]) ?? [];
    const isLetters = /^([A-Z]-[A-Z]|[a-z]-[a-z])$/.test(symbols[0]);
    const [from, , to] = [...symbols[0]].map((letter) => letter.charCodeAt(0));
    if (first) symbols = range(last - first + 1).map((at) => `${at + Number(first)}`);
    else if (isLetters) symbols = range(to - from + 1).map((at) => String.fromCharCode(from + at));
    else symbols = [...symbols[0]];
  }
  readSize("symbols", symbols.length, DATA.limits.colors);
  // Single letters may differ by case alone, but Red and red are one colour.
  const plain = symbols.map((symbol) =>
    lengthOf(symbol) > 1 ? (colorName(symbol) ?? symbol.toLowerCase()) : symbol,
  );
  const twice = symbols.find((_, at) => plain.indexOf(plain[at]) < at);
  if (twice) throw badInput(`the symbol '${twice}' is given twice`);
  return symbols;
}

/** The languages that have ñ, й, ї, ў or İ count them as letters of their own. */
function unaccented(text) {
  const bare = (letter) =>
    letter
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .normalize("NFC");
  return text.normalize("NFC").replace(/[^\0-\x7fñÑйЙїЇўЎİ]/gu, bare);
}

const hasAccents = (text) => unaccented(text) !== text;
const plainLetters = ({ accents }, text) => (accents === "fold" ? unaccented(text) : text);

function readWordGame(keywords) {
  const { words, guess_words = [], pegs: length, accents = "keep" } = keywords;
  if (!["fold", "keep"].includes(accents)) throw badInput("accents must be fold or keep");
  const lists = [words, guess_words].map((list) =>
    list.map((word) => plainLetters(keywords, word)),
  );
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
function shapeOf({ pegs, colors, repeats, zero, guesses, feedback, game }) {
  const { words, guess_words, weights, default_weight } = game;
  const pool = guesses === "any" && repeats && zero < 0 && !words ? "legal" : guesses;
  const lists = [words, guess_words, weights, default_weight];
  return JSON.stringify([pegs, colors, repeats, zero, pool, feedback, ...lists]);
}
