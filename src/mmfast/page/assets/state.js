// The one model of the page. A state is never altered, and the views keep nothing of their own:
//
//   rules     the game, in the player's spelling
//   rows      the moves. A removed row keeps its place, so that no other slides under the pointer.
//   draft     the move being entered. Its guess is null while it follows the advice. It belongs to
//             one position, and is cleared when that changes: `cleared` then has what it held.
//   revision  a second draft, with the `index` of the row that is being edited; or null
//   view      "solver", "tree" or "whole-tree"
//   depth     the guesses that a printed tree holds; or null for the usual number
//   notice    what the last change had to leave out, until the position changes again
//
// Only the functions below make new rules or rows, and the Store keeps whatever they replace.

const BLANK = { guess: null, feedback: "", isKey: false, cursor: 0, cleared: "" };

const isPlayed = (row) => !row.isRemoved;
const movesOf = ({ rows }) =>
  rows.filter(isPlayed).map(({ guess, feedback }) => ({ guess, feedback }));
const positionOf = (state) => JSON.stringify([state.rules.game, state.rules.tries, movesOf(state)]);
const entryOf = (state) => state.revision ?? state.draft;

const cleared = ({ guess, feedback }) => ({
  ...BLANK,
  cleared: [guess, feedback].filter((text) => text?.trim()).join("="),
});

class Store {
  past = [];
  future = [];

  constructor(state, onChange) {
    this.state = state;
    this.onChange = onChange;
  }

  change(changes) {
    const next = { ...this.state, ...changes };
    const isMoved = next.rules !== this.state.rules || next.rows !== this.state.rows;
    if (isMoved && positionOf(next) !== positionOf(this.state)) {
      this.past.push(this.state);
      this.future = [];
      next.draft = changes.draft ?? cleared(this.state.draft);
      next.notice = changes.notice ?? "";
    }
    this.state = next;
    this.onChange();
  }

  /** A game that came from an address has no past, so Undo takes back its moves one by one. */
  retrace(fewest) {
    const { state } = this;
    const lengths = range(state.rows.length).slice(fewest);
    this.past = lengths.map((length) => ({ ...state, rows: state.rows.slice(0, length) }));
    this.onChange();
  }

  undo = () => this.travel(this.past, this.future);
  redo = () => this.travel(this.future, this.past);

  travel(from, to) {
    if (from.length === 0) return;
    to.push(this.state);
    const { view, depth } = this.state;
    this.state = { ...from.pop(), view, depth, revision: null, notice: "" };
    this.onChange();
  }
}

// Each of these gives the changes for a Store, or throws with the reason why not.

function withEntry({ draft, revision }, changes) {
  if (revision) return { revision: { ...revision, ...changes } };
  return { draft: { ...draft, ...changes, cleared: "" } };
}

function withRevision({ rules, rows }, index) {
  const { guess, feedback } = rows[index];
  return { revision: { ...BLANK, index, guess: rules.write(guess), feedback, isKey: true } };
}

/** Adds the typed move, or saves it over the row that is being edited. */
function withMove(state, typed) {
  const { rules, row } = readRow(state.rules, typed);
  const index = state.revision?.index ?? state.rows.length;
  const before = state.rows.slice(0, index).filter(isPlayed);
  const after = state.rows.slice(index + 1).filter(isPlayed);
  if (![...before, ...after].every(({ guess }) => isSameCode(state.rules, rules, guess))) {
    throw badInput(`write every guess in the same symbols: ${state.rules.symbols.join(" ")}`);
  }
  if (rules.isWon(before)) throw badInput("the game was already won");
  if (rules.isWon([row]) && after.length > 0) {
    throw badInput("that would win the game, so first remove the moves after it");
  }
  const changes = { rules, rows: [...before, row, ...after], revision: null };
  return state.revision ? changes : { ...changes, draft: BLANK };
}

function withoutRow({ rows, revision }, index) {
  return {
    rows: rows.map((row, at) => (at === index ? { ...row, isRemoved: true } : row)),
    revision: revision?.index === index ? null : revision,
  };
}

/** The same moves are no change at all, so a row that is being edited stays open. */
function withRows(state, rows) {
  const isSame = same(movesOf({ rows }), movesOf(state)) && state.rows.every(isPlayed);
  return isSame ? {} : { rows, revision: null };
}

const withNewGame = (rules) => ({ rules, rows: [], draft: BLANK, revision: null });

/** Each move stays if it means the same under the new rules. The notice names the others. */
function withGame(state, chosen) {
  const [old, [first]] = [state.rules, movesOf(state)];
  // Default symbols go on in the spelling that the player has used, such as colour names.
  const isSpelled = first && old.isDefault && chosen.isDefault;
  const rules = isSpelled ? spellCode(chosen, old.write(first.guess)).rules : chosen;
  const images = sameSymbols(old, rules);
  const [rows, faults] = [[], []];
  movesOf(state).forEach((move, at) => {
    const fault = whyNotKept(old, rules, images, move);
    if (fault) faults.push(`Move ${at + 1}, ${writeMove(old, move)}, is gone: ${fault}.`);
    else rows.push({ ...move, guess: move.guess.map((color) => images[color]) });
  });
  const notice = faults.length > 0 ? [...faults, "Undo brings back the game as it was."] : [];
  const changes = { rules, rows, revision: null, notice: notice.join("\n") };
  // Typed feedback would be read afresh in another notation, even if the position is the same.
  return same(old.notation, rules.notation) ? changes : { ...changes, draft: cleared(state.draft) };
}

/**
 * For each old symbol, the index of the new one with its name, or else with its colour; or -1.
 * A letter that has changed colour, as B does from A-F to RGBYOP, is not the same symbol.
 */
function sameSymbols(old, rules) {
  const [before, after] = [paintsOf(old), paintsOf(rules)];
  const lowered = ({ symbols }) => symbols.map((symbol) => symbol.toLowerCase());
  const isCased = new Set(lowered(old)).size < old.colors;
  return old.symbols.map((symbol, at) => {
    const { color } = before[at];
    const name = plainLetters(rules, symbol);
    let named = rules.symbols.indexOf(name);
    if (named < 0 && !isCased) named = lowered(rules).indexOf(name.toLowerCase());
    if (!color || (named >= 0 && (after[named].color ?? color) === color)) return named;
    return after.findIndex((each) => each.color === color);
  });
}

function whyNotKept(old, rules, images, { guess, feedback }) {
  const { symbol, peg } = termsOf(rules);
  const lost = guess.find((color) => images[color] < 0);
  if (old.pegs !== rules.pegs) return `a guess now has ${counted(rules.pegs, peg)}`;
  if (lost !== undefined) return `the game no longer has the ${symbol} ${old.symbols[lost]}`;
  if (!same(old.countNames, rules.countNames)) return "feedback is now given another way";
  return rules.outcomesOf(feedback).length === 0 && "that feedback is now impossible";
}
