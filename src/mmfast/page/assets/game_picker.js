// Chooses the game. While one is being played, nothing changes until "Start this game".

const SWATCHES = [
  ...["red", "green", "blue", "yellow", "orange", "purple", "white", "black", "cyan", "brown"],
  ...["pink", "magenta", "violet", "lime", "turquoise", "navy", "gray", "silver", "gold"],
];
// The games in the list that need only their words.
const WORD_GAMES = {
  wordle: { pegs: 5, feedback: "per-peg", max_guesses: 6 },
  fallout: { feedback: "exact", max_guesses: 4 },
};

class GamePicker {
  isNewGame = false; // whether the form is for another game of the list, to which no move carries

  constructor(store) {
    this.store = store;
    this.select = byId("preset");
    this.form = new GameForm();
    this.presets = Object.keys(DATA.presets).map((name) => readGame(name));
    this.select.hidden = Boolean(DATA.strategy);
    if (DATA.strategy) byId("start").textContent = "Apply";
    this.select.onchange = () => this.choose(this.select.value);
    byId("change").onclick = () => (this.form.element.hidden ? this.open() : this.close());
    byId("keep").onclick = () => this.close();
    this.form.element.onsubmit = (event) => {
      event.preventDefault();
      this.form.attempt(() => this.start(readGame(this.form.choice())));
    };
  }

  choose(name) {
    const { rows, draft } = this.store.state;
    const isPreset = Object.hasOwn(DATA.presets, name);
    this.open(DATA.presets[name] ?? WORD_GAMES[name], name in WORD_GAMES && name);
    if (isPreset && rows.length === 0 && draft.guess === null) this.start(readGame(name));
  }

  /** With no keywords, the form shows the game that is being played. */
  open(keywords, wordGame) {
    const { rules, rows } = this.store.state;
    this.isNewGame = Boolean(keywords);
    this.form.show(keywords ?? { ...rules.notation, ...keywordsOf(rules.choice) }, wordGame);
    const note = this.isNewGame
      ? "This starts a new game. Undo brings back the one that you are playing."
      : "Your moves stay if they mean the same in the new game. If not, Undo brings them back.";
    say(byId("in-play"), rows.length > 0 ? note : "");
  }

  start(rules) {
    const { state } = this.store;
    this.store.change(this.isNewGame ? withNewGame(rules) : withGame(state, rules));
    this.close();
  }

  close() {
    const { rules } = this.store.state;
    const preset = this.presets.find((each) => shapeOf(each) === shapeOf(rules));
    this.select.value = preset?.choice ?? wordGameOf(rules) ?? "custom";
    this.form.element.hidden = true;
  }

  draw() {
    const { rules } = this.store.state;
    if (rules === this.drawn) return;
    this.drawn = rules;
    const title = `${termsOf(rules).title} solver`;
    document.title = `${title} · mmfast`;
    byId("title").textContent = title;
    byId("rules").textContent = describeRules(rules);
    this.close();
  }
}
