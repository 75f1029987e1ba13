// Finds the words in pasted text. An entry is { word, number }, where `number` is the one that
// stands after the word, if there is one. Text that could be two different lists is refused.

const LONGEST_PHRASE = 6; // words
const HEADERS = /^(word|answer|solution|guess|code|equation)(s|es)?$/i;
const SIGNS = /[!-&(-,./:-@[-`{-~]/; // all but the apostrophe and the hyphen
const SOURCE_TOKEN = new RegExp(
  [
    /\/\/.*|#.*|\/\*[^]*?\*\//, // a comment
    /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`/, // a string
    /-?\d[\d.]*(?:e[-+]?\d+)?/,
    /[\p{L}_][\p{L}\d_]*|[()[\]{}:]/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "giu",
);

// A bullet, a comment, a word's meaning after a dash, and the stars of bold type.
const NOT_WORDS = /^\s*[-–*•] (\[.\])?|(^|\s)(#|\/\/).*|(?<=[\p{L}*])\s+[-–—]\s+\p{L}.*|\*\*/gu;

const isNumber = (text) => /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text);
const isQuoted = (token = "") => /^["'`]/.test(token);

function pastedEntries(given) {
  const text = given.normalize("NFC");
  if (/["'`]\.split\b|(^|=)\s*\[\s*\d{3,}\s*,/.test(text)) {
    throw badInput("not every word in this code is in quotes of its own: paste the words alone");
  }
  const entries = entriesInSource(text) ?? entriesInLines(text);
  const wrapped = entries.filter(({ word }) =>
    /^[^\p{L}\d].*\p{L}|\p{L}[^\p{L}\p{M}\d]+$/u.test(word),
  );
  if (2 * wrapped.length > entries.length) throw signsAround(wrapped[0].word);
  return entries.filter(({ word }) => /^[^\s,]+$/.test(word));
}

/** Quoted strings inside brackets are the words. The result is null if the text has none. */
function entriesInSource(text) {
  const tokens = (text.match(SOURCE_TOKEN) ?? []).filter((token) => !/^[#/]/.test(token));
  const [keys, values, lists, names] = [[], [], new Set(), new Set()];
  let [depth, outermost, key] = [0, 0, ""];
  tokens.forEach((token, at) => {
    if ("([{".includes(token) && depth++ === 0) [outermost, key] = [at, ""];
    if (")]}".includes(token)) depth = Math.max(0, depth - 1);
    const isKey = tokens[at + 1] === ":";
    if (isKey) key = token;
    if (depth === 0 || !isQuoted(token) || (isKey && tokens[at + 2] === "{" && depth === 1)) return;
    const next = tokens[at + (isKey ? 2 : 1)];
    const entry = { word: unquoted(token), ...(isNumber(next) && { number: Number(next) }) };
    // The keys of an object are words only where nothing else is, as in {"crane": 0.5}.
    (isKey ? keys : values).push(entry);
    if (isKey) return;
    lists.add(`${outermost} ${key}`);
    names.add(key);
  });
  if (names.size > 1 && names.size < values.length && lists.size === values.length) {
    throw severalColumns();
  }
  // Rows such as ["crane", 12] may each stand alone on a line, and are still one list.
  if (lists.size > 1 && lists.size < values.length) {
    throw badInput(`this text holds ${lists.size} lists: paste only one of them in each box`);
  }
  return [values, keys].find((entries) => entries.length > 0) ?? null;
}

function unquoted(token) {
  const unescape = (_, code, sign) => sign ?? String.fromCharCode(parseInt(code, 16));
  return token
    .slice(1, -1)
    .replace(/\\(?:u([\da-f]{4})|(.))/gi, unescape)
    .normalize("NFC");
}

/** One word a line or several, a table of words and numbers, or a spelling dictionary. */
function entriesInLines(text) {
  if (/^\s*0x[\da-f]{4} /im.test(text)) {
    throw badInput("a terminal's screen breaks words across its lines: type the words alone");
  }
  const cellsOf = (line) => line.replace(NOT_WORDS, "").match(/[^\s,;|"]+/g) ?? [];
  let rows = text
    .split(/[\r\n]/)
    .map(cellsOf)
    .filter((row) => row.length > 0);
  const FLAGS = /(?<=\p{L})\/\p{L}+$/u; // as in crane/SM, below the number of words
  if (rows.some((row) => FLAGS.test(row[0]))) {
    if (rows[0].every(isNumber)) rows.shift();
    rows = rows.map(([word, ...rest]) => [word.replace(FLAGS, ""), ...rest]);
  }
  checkPlainCells(rows.flat());
  const isPaired = (row) => row.every((cell, at) => isNumber(cell) === (at % 2 === 1));
  if (rows.length === 1 && rows[0].length % 2 === 0 && isPaired(rows[0])) {
    rows = range(rows[0].length / 2).map((at) => rows[0].slice(2 * at, 2 * at + 2));
  }
  if (2 * rows.filter(isTableRow).length >= Math.max(1, rows.length)) return entriesInTable(rows);
  const hasMeaning = (line) => /^[^\s,;]+[,;\t]"?[^\s,;]+ [^\s,;]/.test(line);
  if (2 * text.split(/[\r\n]/).filter(hasMeaning).length > rows.length) throw severalColumns();
  checkOneList(rows);
  if (rows[0]?.length === 1) checkColumns(rows.slice(1));
  checkNoPhrase(rows);
  return rows.flat().map((word) => ({ word }));
}

const textsIn = (row) => row.filter((cell) => !isNumber(cell));
const isTableRow = (row) => row.length > 1 && textsIn(row).length === 1;

/** A word may be made of digits, and then only its column shows which cell it is. */
function entriesInTable(rows) {
  const header = !rows[0].some(isNumber) && rows[0].length > 1 ? rows.shift() : [];
  const model = rows.find(isTableRow);
  const column = model.findIndex((cell) => !isNumber(cell));
  const mayBeWord = (cell) => lengthOf(cell) === lengthOf(model[column]);
  const hasTwoWords = (row) => textsIn(row).length > 1 && textsIn(row).some(mayBeWord);
  const named = header.length === model.length ? header.findIndex((x) => HEADERS.test(x)) : -1;
  if (rows.some(hasTwoWords) || ![-1, column].includes(named)) throw severalColumns();
  const wordsIn = (row) => (row.every(isNumber) ? row.slice(column, column + 1) : textsIn(row));
  return rows.flatMap((row) => wordsIn(row).map((word) => tableEntry(word, row)));
}

/** A number before the word is its row's number. Of two after it, neither is surely its own. */
function tableEntry(word, row) {
  const after = row.slice(row.indexOf(word) + 1);
  return after.length === 1 && isNumber(after[0]) ? { word, number: Number(after[0]) } : { word };
}

/** Refuses a first line that may be a header, and rows whose columns hold different things. */
function checkOneList([first, ...others]) {
  if (others.length === 0) return;
  const isLabel = first.length === 1 && HEADERS.test(first[0]);
  if (isLabel && lengthOf(first[0]) === commonestLength(others.flat())) {
    throw badInput(
      `the first line, '${first[0]}', could be a header or a word: delete it, or move it down`,
    );
  }
  checkColumns([first, ...others]);
}

function checkColumns([first, ...others]) {
  if (others.length === 0) return;
  const hasHeader = first.some((cell) => HEADERS.test(cell));
  const isTable = first.length > 1 && others.every((row) => row.length === first.length);
  const lengths = () => first.map((_, column) => commonestLength(others.map((row) => row[column])));
  if (isTable && (hasHeader || (others.length > 1 && new Set(lengths()).size > 1))) {
    throw severalColumns();
  }
}

const severalColumns = () =>
  badInput("this text is a table with several columns: paste only the column of words");

/** Refuses words that are spelt out, and signs that hide a word, as in `crane=12`. */
function checkPlainCells(cells) {
  const partsOf = (cell) => cell.split(SIGNS).filter((part) => /\p{L}/u.test(part));
  const length = commonestLength(cells.flatMap(partsOf));
  if (length === 1 && new Set(cells).size < cells.length) {
    throw badInput("the words are spelt out: paste each without gaps between its letters");
  }
  const isWord = (part) => lengthOf(part) === length;
  const cell = cells.find((each) => SIGNS.test(each) && partsOf(each).some(isWord));
  if (cell) throw signsAround(cell);
}

const signsAround = (word) =>
  badInput(`there are signs around the words, as in '${word}': paste the words alone`);

/** Among lines of one word, a short phrase may be a title, whose words are not meant. */
function checkNoPhrase(rows) {
  const alone = rows.filter((row) => row.length === 1).flat();
  if (2 * alone.length <= rows.length) return;
  const length = commonestLength(alone);
  const isPhrase = (row) => row.length > 1 && row.length <= LONGEST_PHRASE;
  const phrase = rows.find((row) => isPhrase(row) && row.some((cell) => lengthOf(cell) === length));
  if (phrase) {
    throw badInput(
      `'${phrase.join(" ")}' could be a title or words: delete it, or give each word a line`,
    );
  }
}

const lengthOf = (word) => [...word].length;

function commonestLength(words) {
  const counts = [0];
  for (const word of words) counts[lengthOf(word)] = (counts[lengthOf(word)] ?? 0) + 1;
  return counts.indexOf(Math.max(...counts.flat()));
}
