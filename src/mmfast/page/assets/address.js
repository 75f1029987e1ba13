// The game, the moves and the view are mirrored after the # of the address, to be shared.
// An address may lose its end on the way, so each part must be just as the page would write it.

const VIEWS = ["solver", "tree", "whole-tree"];
const KEY = /^((\d+|\?)(,(\d+|\?))?|[BYG]+|win)$/;

const readSwitch = (text) => ({ true: true, false: false })[text];
const readNumber = (text) => (isNumber(text) ? Number(text) : NaN);
const readPair = (pair) => [pair.replace(/:[^:]*$/, ""), readNumber(pair.split(":").at(-1))];
const SETTINGS = {
  ...{ pegs: readNumber, colors: readNumber, repeats: readSwitch, leading_zero: readSwitch },
  ...{ guesses: String, feedback: String, marks: String, counts: String, accents: String },
  ...{ max_guesses: readNumber, default_weight: readNumber, guess_weight: readNumber },
  symbols: String,
};
// These come after the settings, and after `size`, their number of characters, which shows a cut.
const LISTS = {
  words: splitNames,
  guess_words: splitNames,
  weights: (text) => text.split(",").map(readPair),
};
const OTHER_PARTS = ["game", "size", "move", "view", "depth"];

const sizeOf = (query) => sum(Object.keys(LISTS).map((name) => query.get(name)?.length ?? 0));

/** The state that an address describes. Its `notice` names each part that was left out. */
function readAddress(hash, home) {
  const query = new URLSearchParams(hash.slice(1));
  const choice = choiceIn(query);
  const [view, depth] = [query.get("view") ?? VIEWS[0], Number(query.get("depth"))];
  let state = {
    ...home,
    rules: choice === null ? home.rules : readGame(choice),
    rows: query.has("move") ? [] : home.rows,
    view: VIEWS.includes(view) ? view : VIEWS[0],
    depth: Number.isInteger(depth) && depth > 1 ? depth : null,
  };
  const faults = [...query.keys()]
    .filter((name) => ![...Object.keys({ ...SETTINGS, ...LISTS }), ...OTHER_PARTS].includes(name))
    .map((name) => `This address has '${name}', which the page does not know. Was it cut short?`);
  // One empty move says that an export's own moves were removed.
  const moves =
    home.rows.length > 0 && same(query.getAll("move"), [""]) ? [] : query.getAll("move");
  for (const [index, text] of moves.entries()) {
    try {
      state = { ...state, ...withMove(state, writtenMove(state.rules, text)) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const which = `Move ${index + 1} of this address${text && `, ${text},`}`;
      faults.push(`${which} was left out: ${error.message}.`);
    }
  }
  return { ...state, notice: faults.join("\n") };
}

function choiceIn(query) {
  if (query.has("size") && query.get("size") !== `${sizeOf(query)}`) {
    throw badInput("it was cut short, and has lost part of its lists");
  }
  const keywords = Object.entries({ ...SETTINGS, ...LISTS })
    .filter(([name]) => query.has(name))
    .map(([name, read]) => [name, query.get(name) ? read(query.get(name)) : undefined]);
  const [broken] = keywords.find(([, value]) => value === undefined) ?? [];
  if (broken) throw badInput(`'${broken}=${query.get(broken)}' cannot be read`);
  if (keywords.length === 0) return query.get("game");
  return { ...keywordsOf(query.get("game") ?? {}), ...Object.fromEntries(keywords) };
}

/** A short spelling, such as 0 or 1A, could be what is left of another feedback. */
function writtenMove(rules, text) {
  const { guess, feedback } = splitMove(rules, text);
  if (!feedback) throw badInput("it has no feedback");
  const isShort = /^[\d?]+$/.test(feedback) && rules.countNames.length !== 1;
  const isOtherRule = /^[BYG]/.test(feedback) && !rules.hasMarks;
  if (!KEY.test(feedback) || isShort || isOtherRule) {
    throw badInput(`its feedback is not in full, as in ${exampleFeedback(rules)}`);
  }
  return { guess, feedback, isKey: true };
}

function writeAddress(state, home) {
  const { rules, view, depth } = state;
  const { words, guess_words, weights, ...settings } =
    typeof rules.choice === "string" ? { game: rules.choice } : rules.choice;
  const lists = Object.entries({
    words,
    guess_words,
    weights: weights?.map((pair) => pair.join(":")),
  });
  const listed = new URLSearchParams(lists.filter(([, list]) => list));
  const size = sizeOf(listed);
  const pairs = [...(size > 0 ? [["size", size]] : []), ...Object.entries(settings), ...listed];
  const moves = movesOf(state);
  pairs.push(...moves.map((move) => ["move", writeMove(rules, move)]));
  if (moves.length === 0 && home.rows.length > 0) pairs.push(["move", ""]);
  if (view !== VIEWS[0]) pairs.push(["view", view]);
  if (view !== VIEWS[0] && depth) pairs.push(["depth", depth]);
  // These signs are safe in a value, and keep the moves readable.
  return `#${new URLSearchParams(pairs)}`.replace(/%3D|%2C|%3A/g, decodeURIComponent);
}
