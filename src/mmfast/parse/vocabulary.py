"""The words of moves and of headers, each with its meaning."""


def _meanings(**phrases: str) -> dict[str, str]:
    """Each phrase with its meaning. An underscore joins the words of a phrase."""
    return {
        phrase if phrase == "_" else phrase.replace("_", " "): meaning
        for meaning, listed in phrases.items()
        for phrase in listed.split()
    }


# The names of one key peg. Declaring any of them as a mark declares them all.
SYNONYMS = (
    "black blacks b k ● ⚫ ⬤, white whites w ○ ⚪ ◯, red reds r 🔴, bull bulls, cow cows c,"
    " strike strikes s, hit hits h, eat eats e, green greens g 🟩 🟢, yellow yellows y 🟨 🟡"
)
# Beside one of these, B is misplaced, as in 1A2B. Elsewhere it is black or a bull.
BESIDE_MISPLACED_B = {"a", "s", "h", "e", "strike", "strikes", "hit", "hits", "eat", "eats"}
BESIDE_MISPLACED_B |= {"exact"}
# Letters are key pegs only in these pairs, so that "ask" or "cabs" is no feedback.
LETTER_PAIRS = ("bw", "kw", "rw", "bc", "ab", "sb", "hb", "eb")
# Chat programs write a coloured square or circle as :large_green_square: or :white_circle:.
SQUARES = _meanings(**{"🟩": "green", "🟨": "yellow", "🟧": "orange", "🟦": "blue", "🟪": "purple"})
SQUARES |= {"black": "⚫", "white": "⚪", "red": "🔴"}
# Only as the whole name of a column or a key. A sentence would need the rest of its language.
TRANSLATED = _meanings(black="schwarz noir noirs negras", white="weiss blanc blancs blancas")

# Labels, which name a part of a move or a column of a table.
LABELS = _meanings(
    guess="guess guesses code word words",
    feedback="feedback result results score response reply answer clue hint marks pattern",
    index="move moves turn row round attempt try tries trial no nr number index id step",
    note="note notes comment comments remark remarks date time player name secret target solution",
)

# What is read alike under every rule. A filler says nothing. An aside is passed over like an
# unknown word, but in a game of words it is not taken for the guess if another word could be.
COMMON = {word: "aside" if kind == "note" else "filler" for word, kind in LABELS.items()}
COMMON |= _meanings(
    filler="and but only just exactly in in_a in_an at on the its their it they them of which with"
    " i you your we have has had get gets got gave gives given scored scores returned said says"
    " there also for so then be peg pegs key pin pins match matches count num it's they're"
    " that's entry_denied in_the_secret , ; : / | = & ! ( ) [ ] { } < > \" ' ` → ← ⇒ ➜",
    aside="my this here what from first second third fourth fifth sixth next last final again"
    " after start began begin tried played guessed entered enter please today night daily game"
    " games puzzle clues hints rules crack find wordle nerdle mastermind lucky nice great close_one"
    " human user computer bulls_and_cows cows_and_bulls hit_and_blow the_secret_is the_secret_was"
    " the_secret_code the_secret_word the_secret_number congratulations",
    win="win wins won solved the_secret exact_match_! password_accepted",
    hedge="or most more less than maybe perhaps probably if not_all not_both",
    undeclared="pico picos fermi fermis",
)

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
NUMBERS += " fifteen sixteen"

# Feedback that gives counts. A phrase is a number, names a count, or helps to describe one.
COUNT_WORDS = COMMON | {word: str(number) for number, word in enumerate(NUMBERS.split())}
COUNT_WORDS |= dict.fromkeys(["no", "none", "nothing", "neither", "nil", "bagel", "bagels"], "0")
COUNT_WORDS |= dict.fromkeys(["an", "another", "the other", "the other one", "a single"], "1")
COUNT_WORDS |= {"?": "?", "both": "2"} | _meanings(
    exact="exact exacts black blacks k ● ⚫ ⬤ red reds r 🔴 bull bulls 🐂 a strike strikes s"
    " hit hits h eat eats e dead perfect likeness +",
    misplaced="misplaced white whites w ○ ⚪ ◯ cow cows c ball balls blow blows bite bites injured"
    " wounded partial partials partially near close almost inexact elsewhere out_of_place"
    " out_of_position another_place another_position near_hit near_hits near_miss near_misses"
    " pseudo_hit pseudo_hits pseudohit pseudohits 🐄 -",
    total="total common overall altogether",
    absent="absent empty blank blanks",
    b="b",  # black or bull, but also the B of 1A2B, and a ball, a blow or a bite
    right="right correct correctly rightly good well proper properly",
    wrong="wrong wrongly incorrect incorrectly bad badly different not isn't aren't",
    place="place places placed position positions positioned pos spot spots location locations"
    " slot slots order",
    symbol="digit digits number numbers colour colours color colors letter letters symbol symbols",
    verb="is are was were",
    all="all every everything",
    hole=". _ ·",
    hedge="about least fewer",
    filler="these those however though although yet precisely contains",
)

# Feedback that marks each peg.
MARK_WORDS = COMMON | _meanings(
    exact="g 2 green greens exact correct 🟩 🟢 🟧 💚 ✅ ✓ ✔",
    misplaced="y p 1 yellow yellows purple misplaced present wrong_position wrong_place wrong_spot"
    " 🟨 🟡 🟦 🟪 💛",
    absent="b w 0 x - . _ · grey gray black white absent miss none ⬛ ⬜ ◼ ◻ ⚫ ⚪ 🖤 🤍 ❌ ✗ ✘",
    filler="is are was were",
)
