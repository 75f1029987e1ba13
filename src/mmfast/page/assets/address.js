// The game, the moves and the view are mirrored after the # of the address, to be shared.

const isTrue = (text) => text !== "false";
const GAME_KEYWORDS = {
  ...{ pegs: Number, colors: Number, repeats: isTrue, leading_zero: isTrue },
  ...{ symbols: String, guesses: String, feedback: String, marks: String, counts: String },
  ...{ words: splitNames, guess_words: splitNames },
};
const VIEWS = ["solver", "tree", "whole-tree"];

/** The state that an address describes, less each move that it has a `faults` entry for. */
function readAddress(hash, home) {
  const query = new URLSearchParams(hash.slice(1));
  const keywords = Object.entries(GAME_KEYWORDS)
    .filter(([name]) => query.has(name))
    .map(([name, read]) => [name, read(query.get(name))]);
  const choice = keywords.length > 0 ? Object.fromEntries(keywords) : query.get("game");
  let state = {
    ...home,
    rules: choice === null ? home.rules : readGame(choice),
    rows: query.has("move") ? [] : home.rows,
    view: VIEWS.find((view) => view === query.get("view")) ?? VIEWS[0],
  };
  const faults = [];
  for (const [index, text] of query.getAll("move").filter(Boolean).entries()) {
    const typed = splitMove(state.rules, text);
    const isKey = /^([\d?]+(,[\d?]+)?|[BYG]+)$/.test(typed.feedback);
    try {
      if (!typed.feedback) throw badInput("it has no feedback");
      state = { ...state, ...withMove(state, { ...typed, isKey }) };
    } catch (error) {
      faults.push(`Move ${index + 1} of this address, ${text}, was left out: ${error.message}.`);
    }
  }
  return { state, faults };
}

function writeAddress(state, home) {
  const { rules, view } = state;
  const moves = movesOf(state);
  const pairs =
    typeof rules.choice === "string" ? [["game", rules.choice]] : Object.entries(rules.choice);
  pairs.push(...moves.map(({ guess, feedback }) => ["move", `${rules.write(guess)}=${feedback}`]));
  if (moves.length === 0 && home.rows.length > 0) pairs.push(["move", ""]);
  if (view !== VIEWS[0]) pairs.push(["view", view]);
  // Equals signs and commas are safe in a value, and keep the moves readable.
  return `#${new URLSearchParams(pairs)}`.replaceAll("%3D", "=").replaceAll("%2C", ",");
}
