// Reads typed codes and moves, as mmfast/symbols.py and parse/codes.py do.

const PUNCTUATION = ",;|/-()[]{}<>'\""; // allowed in a code, unless a symbol has it

const colorLetter = (word) =>
  Object.hasOwn(DATA.color_letters, word.toLowerCase())
    ? DATA.color_letters[word.toLowerCase()]
    : null;
const isAlphabetic = (text) => /^\p{L}+$/u.test(text);
const isWhole = (rules, code) => code.length === rules.pegs && !code.includes(-1);

/** Whether the symbols are initials such as RGBYOP, rather than the start of the alphabet. */
function areColorLetters(symbols) {
  const letters = symbols.map((symbol) => symbol.toUpperCase());
  return (
    ["R", "B"].every((each) => letters.includes(each)) &&
    letters.every((each) => /^[B-DG-Z]$/.test(each))
  );
}

/** As much as can be read: `code` has -1 for each unknown name, and `rules` have the spelling. */
function spellCode(rules, text) {
  const own = { rules, ...namesIn(rules, asListed(rules, plainLetters(rules, text))) };
  const symbols = rules.isDefault && !isWhole(rules, own.code) && otherSpelling(rules, text);
  if (!symbols) return own;
  const spelled = playedAs(rules, { ...rules.game, symbols });
  const other = namesIn(spelled, text);
  if (!isWhole(rules, other.code) && !own.code.includes(-1)) return own;
  return { rules: canRename(rules) ? spelled : rules, ...other };
}

function readCode(rules, text) {
  const read = spellCode(rules, text);
  const unknown = read.names[read.code.indexOf(-1)];
  if (unknown)
    throw badInput(`unknown symbol '${unknown}'; the game has ${read.rules.symbols.join(" ")}`);
  if (isWhole(rules, read.code)) return read;
  const { code, symbol } = termsOf(rules);
  throw badInput(
    `'${text}' has ${counted(read.code.length, symbol)}, but a ${code} has ${rules.pegs}`,
  );
}

function wordsIn({ symbols }, text) {
  const used = symbols.join("");
  const plain = [...text.normalize("NFC")].map((sign) =>
    used.includes(sign) ? sign : sign.normalize("NFKC"),
  );
  const isGap = (sign) => PUNCTUATION.includes(sign) && !used.includes(sign);
  return plain
    .map((sign) => (isGap(sign) ? " " : sign))
    .join("")
    .split(/\s+/)
    .filter(Boolean);
}

/** Letter case is ignored unless two symbols differ only by it. A long name may be cut short. */
function namesIn(rules, text) {
  const { symbols, separator, pegs } = rules;
  const lowered = symbols.map((symbol) => symbol.toLowerCase());
  const isCased = new Set(lowered).size < symbols.length;
  const find = (name) =>
    symbols.includes(name) || isCased ? symbols.indexOf(name) : lowered.indexOf(name.toLowerCase());
  const starting = (name) =>
    range(symbols.length).filter(
      (at) => isAlphabetic(name) && lowered[at].startsWith(name.toLowerCase()),
    );
  let names = [];
  for (const word of wordsIn(rules, text)) {
    const isSecondWord = names.length > 0 && find(`${names.at(-1)}-${word}`) >= 0;
    // Beside "lime", a board's "lime-green" needs its hyphen.
    const isClear = isSecondWord && find(names.at(-1)) < 0;
    names.push(isClear ? `${names.pop()}-${word}` : word); // as in "light blue"
  }
  if (!separator) {
    names =
      areColorLetters(symbols) && names.every(colorLetter)
        ? names.map(colorLetter)
        : [...names.join("")];
  } else if (names.length === 1 && lengthOf(names[0]) === pegs && find(names[0]) < 0) {
    if ([...names[0]].every((letter) => starting(letter).length > 0)) names = [...names[0]];
  }
  const indexOf = (name) =>
    find(name) < 0 && separator && starting(name).length === 1 ? starting(name)[0] : find(name);
  return { names, code: names.map(indexOf) };
}

/** Default symbols may be written as digits, letters, colours or the colours' initials. */
function otherSpelling(rules, text) {
  const words = wordsIn(rules, text);
  const [colors, letters] = [DATA.colors, LETTERS].map((all) => all.slice(0, rules.colors));
  const typed = [...words.join("").toUpperCase()];
  const isNamed = rules.symbols[0] === colors[0];
  if (words.some(colorLetter)) return colors;
  if (typed.some((sign) => DIGITS.includes(sign))) return defaultSymbols(rules.colors);
  if (words.length === 0 || (isNamed && words.length > 1)) return null;
  const areAmong = (known) => typed.every((sign) => known.includes(sign));
  if (!areAmong(Object.values(DATA.color_letters)) || (!isNamed && areAmong(letters)))
    return letters;
  // An earlier BBBB passed for plain letters, so B stays where it was.
  const initials = colors.map(colorLetter);
  const others = initials.filter((letter) => !rules.symbols.includes(letter));
  return rules.symbols.map((symbol) => (initials.includes(symbol) ? symbol : others.shift()));
}

/**
 * Whether a code is clearly the same in another spelling: it is written alike, or has the same
 * colours. Letters must be written alike, since B may be the second letter or blue.
 */
function isSameCode(old, rules, code) {
  if (old.write(code) === rules.write(code)) return true;
  if ([old, rules].some(({ symbols }) => symbols[0] === LETTERS[0])) return false;
  return code.every((at) => paintsOf(old)[at].color === paintsOf(rules)[at].color);
}

/** Capitals lose the dot of a Turkish i, and Greek accents, so the list has the last word. */
function asListed({ words, guess_words = [], symbols }, text) {
  const typed = text.trim();
  if (!words || symbols.every((symbol) => symbol < "\x80") || typed === typed.toLowerCase())
    return text;
  const fits = (word) =>
    ["en", "tr", "el"].some((language) => word.toLocaleUpperCase(language) === typed);
  return words.find(fits) ?? guess_words.find(fits) ?? text;
}

/** The two sides of "1123=1,1", either of which may hold a "=" of its own. */
function splitMove(rules, text) {
  const cuts = [...text.matchAll(/=/g)].map(({ index }) => [
    text.slice(0, index),
    text.slice(index + 1),
  ]);
  const isCode = (guess) => isWhole(rules, spellCode(rules, guess).code);
  const [guess, feedback] = isCode(text)
    ? [text, ""]
    : (cuts.find(([left]) => isCode(left)) ?? cuts.at(-1) ?? [text, ""]);
  return { guess, feedback };
}

/** A row of the board, and the rules in its spelling. With `isKey`, the notation is the usual. */
function readRow(rules, { guess, feedback, isKey }) {
  if (!guess.trim()) throw badInput("choose the guess first");
  const read = readCode(rules, guess);
  if (!feedback.trim()) throw badInput("now give the feedback for this guess");
  const key = readFeedback(rules, feedback, isKey ? NO_NOTATION : rules.notation);
  return { rules: read.rules, row: { guess: read.code, feedback: key } };
}
