"""Files of moves as people, chat bots, game programs and spreadsheets write them.

Each group of texts holds the same moves, which are given beside it. All were made up for this test.
"""

WORDS = ["crane", "slate", "moist", "plumb", "house", "ghost"]
WORDS += ["guess", "score", "black", "white", "right", "today", "round"]  # also words of moves
CLASSIC: dict = {}
LOCK = {"pegs": 3, "colors": 10}
WORDLE = {"words": WORDS, "feedback": "per-peg"}
TERMINAL = {"words": WORDS, "feedback": "exact"}
JOTTO = {"words": WORDS, "feedback": "total"}
WORD_COUNTS = {"words": WORDS}
NERDLE = {
    "words": ["4*7=28", "4*8=32", "6*7=42", "9+8=17", "12-4=8", "24/8=3"],
    "feedback": "wordle",
}

READ = [
    (
        CLASSIC,
        "1122=1,0 1344=0,2",
        [
            "* 1122: 1 black\n* 1344: 2 whites",
            "• 1122 → one black\n• 1344 → two white",
            "- **1122** - 1 black, 0 white\n- **1344** - 0 black, 2 white",
            "1. `1122` => (1, 0)\n2. `1344` => (0, 2)",
            "1) 1122 1/0\n2) 1344 0/2",
            "**Guess 1:** 1122\n**Feedback:** 1 black, 0 white\n\n"
            "**Guess 2:** 1344\n**Feedback:** 0 black, 2 white",
            "Guess: 1122 | Feedback: B\nGuess: 1344 | Feedback: WW",
            "Guess: 1122\nBlack: 1\nWhite: 0\nGuess: 1344\nBlack: 0\nWhite: 2",
            "Turn 1/10\nEnter your guess: 1122\nBulls: 1, Cows: 0\n"
            "Turn 2/10\nEnter your guess: 1344\nBulls: 0, Cows: 2",
            "Round 1 of 12\n> 1 1 2 2\n1 exact, 0 partial\nRound 2 of 12\n> 1 3 4 4\n"
            "0 exact, 2 partial",
            "First try 1122 gave 1 black, good\n1344=0,2",
            "I opened with 1122 and got one black peg.\nThen 1344 scored two whites.",
            "My first guess was 1122, which gave 1 bull and 0 cows.\nAfter that I did 1344: 2 cows",
            "[HOST] Played [1 1 2 2]. Feedback: 1 black peg(s), 0 white peg(s).\n"
            "[HOST] Played [1 3 4 4]. Feedback: 0 black peg(s), 2 white peg(s).",
            "2026-03-14 09:15:02 INFO guess=1122 black=1 white=0\n"
            "2026-03-14 09:15:40 INFO guess=1344 black=0 white=2",
            "2026-03-14 09:15:02,123 INFO guess=1122 black=1 white=0\n"
            "2026-03-14 09:15:40,456 INFO guess=1344 black=0 white=2",
            "[09:15] bot: 1122 1A0B\n[09:16] bot: 1344 0A2B",
            '{"guess": "1122", "black": 1, "white": 0}\n{"guess": "1344", "black": 0, "white": 2}',
            '{"turn": 1, "guess": [1, 1, 2, 2], "feedback": [1, 0]}\n'
            '{"turn": 2, "guess": [1, 3, 4, 4], "feedback": [0, 2]}',
            "((1, 1, 2, 2), (1, 0))\n((1, 3, 4, 4), (0, 2))",
            "[('1122', 1, 0), ('1344', 0, 2)]",
            "1122 B, 1344 WW",
            "Friday evening session\n1122=1,0\n1344=0,2",
            "Weekly report,,\n,,\n1122,1,0\n1344,0,2",
            "Player 1 guessed 1122 and got 1 black\nPlayer 2: 1344 2 white",
            "Guess: 1122\nYou submitted [1 1 2 2].\n1 black\nGuess: 1344\n2 white",
            "Feedback is (misplaced, exact)\n1122 -> (0, 1)\n1344 -> (2, 0)",
            "1122=1,0; 1344=0,2",
            "1A0B 1122\n0A2B 1344",
            "⚫ 1122\n⚪⚪ 1344",
            "1122 :black_circle:\n1344 :white_circle::white_circle:",
            "1 black\n1122\n2 white\n1344",
            "1122\n1 0\n1344\n0 2",
            "1122\n- 1 black\n- 0 white\n1344\n- 0 black\n- 2 white",
            "1st: 1122 1,0\n2nd: 1344 0,2",
            "a) 1122 1 0\nb) 1344 0 2",
            "A: 1122 1 black\nB: 1344 2 white",
            "Guess one: 1122 1,0\nGuess two: 1344 0,2",
            "Attempt 1 - 1122 - 1 black\nAttempt 2 - 1344 - 2 white",
            "Mastermind, 14/03/2026\n1122=1,0\n1344=0,2",
            "Game 12\n1122 1 0\n1344 0 2",
            "## Sunday\n\n| Guess | ⚫ | ⚪ |\n|:-:|:-:|:-:|\n| **1122** | 1 | 0 |\n"
            "| **1344** | 0 | 2 |",
            "+-------+---+---+\n| Guess | B | W |\n+-------+---+---+\n| 1122  | 1 | 0 |\n"
            "| 1344  | 0 | 2 |\n+-------+---+---+",
            "Date,Player,Guess,White,Black\n2026-03-14,Al,1122,0,1\n2026-03-14,Al,1344,2,0",
            "secret,guess,black,white\n3632,1122,1,0\n3632,1344,0,2",
            "guess,exact,misplaced,remaining\n1122,1,0,256\n1344,0,2,41",
            "Guess,Wrong position,Correct position\n1122,0,1\n1344,2,0",
            "Guess;Outcome\n1122;1A0B\n1344;0A2B",
            "Versuch;Weiß;Schwarz\n1122;0;1\n1344;2;0",
            "blancs,noirs\n1122=0,1\n1344=2,0",
            "# so close\n# black first\n1122 1 0\n1344 0 2",
            '[\n {\n  "guess": "1122",\n  "white": 0,\n  "black": 1\n },\n'
            ' {\n  "guess": "1344",\n  "white": 2,\n  "black": 0\n }\n]',
            "Jan 3, 2026\n1122 | 1,0 | Remaining: 256\n1344 | 0,2 (41 left)",
            "[12/03/26, 14:02:11] Al: 1122 1🐂\n[12/03/26, 14:03:40] Al: 1344 2🐄",
            "\N{EN DASH} 1122: 1 black\n-1344: 2 white",
            "① <b>1122</b> 1A0B\n② <b>1344</b> 0A2B",
            "Versuch;Antwort\n1122;B\n1344;WW",
            "1122 1 black, 0 white (9 guesses left)\n1344 0 black, 2 white (8 guesses left)",
            "1122: 1 black, 0 white - hmm\n1344: 0 black, 2 white, ugh",
            "Your guess? 1122\nYou have 1 bull and 0 cows.\nYour guess? 1344\n"
            "You have 0 bulls and 2 cows.",
            "Computer guesses 1122\nHuman says: 1 black\nComputer guesses 1344\n"
            "Human says: 2 white",
            "|1|1|2|2| |B|\n|1|3|4|4| |W|W|",
            "1-1-2-2 (1,0)\n1-3-4-4 (0,2)",
            "1122 +1 -0\n1344 +0 -2",
            "1122 +\n1344 --",
            "1122 B...\n1344 WW..",
            "1122\t\t1A0B\n1344\t\t0A2B",
            "\uff11\uff11\uff12\uff12\uff1a\uff11\uff21\uff10\uff22\n"
            "\uff11\uff13\uff14\uff14\uff1a\uff10\uff21\uff12\uff22",
            "1122.0,1.0,0.0\n1344.0,0.0,2.0",
            "Here is the game so far:\n\n1122 -> 1,0\n1344 -> 0,2\n\nWhat should I play now?",
            "1122 -> 1, 0.\n1344 -> 0, 2.",
            "Guess #1\n1122\nResult: 1 black\nGuess #2\n1344\nResult: 2 white",
            "1 1122\n1 black\n2 1344\n2 white",
            "1122 black: 1\nwhite: 0\n1344 black: 0\nwhite: 2",
            "Bulls and Cows\n1122 1 0\n1344 0 2",
            "1122: Correct position: 1, Wrong position: 0\n"
            "1344: Correct position: 0, Wrong position: 2",
            "1122 1 in place, 0 out of place\n1344 0 in place, 2 out of place",
        ],
    ),
    (
        CLASSIC,
        "1122=1,0 1344=4,0",
        [
            "1122 1 black\n1344 4 black\nYou win!",
            "1122 1A0B\n1344 4A0B You won in 2 guesses!",
            "1122 B\n1344 solved",
            "1122 1 0\n1344 4 0\nCongratulations, you won!",
            "guess,black,white\n1122,1,0\n1344,win,",
        ],
    ),
    (
        CLASSIC,
        "1123=1,1 4456=0,0",
        [
            "red red green blue: black white\nyellow yellow orange purple: none",
            "Red, Red, Green, Blue -> 1 black, 1 white\nYellow, Yellow, Orange, Purple -> no pegs",
            "🔴🔴🟢🔵 ⚫⚪\n🟡🟡🟠🟣 nothing",
            "R R G B | B W\nY Y O P | 0",
            "Guess 1: ['red', 'red', 'green', 'blue'] Feedback: (1, 1)\n"
            "Guess 2: ['yellow', 'yellow', 'orange', 'purple'] Feedback: (0, 0)",
            "RRGB\nBW\nYYOP\nnone",
            "AABC BW\nDDEF 0",
            "Peg 1,Peg 2,Peg 3,Peg 4,Black,White\nred,red,green,blue,1,1\n"
            "yellow,yellow,orange,purple,0,0",
        ],
    ),
    (
        LOCK,
        "357=0,1 148=0,0 079=2,0",
        [
            "Can you crack the 3-digit code?\n357 - One number is correct but wrongly placed\n"
            "148 - Nothing is correct\n079 - Two numbers are correct and well placed",
            "Clue 1: 3 5 7 (exactly one digit is right but in the wrong place)\n"
            "Clue 2: 1 4 8 (no digits are correct)\n"
            "Clue 3: 0 7 9 (exactly two are in the right place)",
            "Hint #1: [3][5][7] one correct digit, wrong position\n"
            "Hint #2: [1][4][8] all wrong\n"
            "Hint #3: [0][7][9] two correct digits, right positions",
            "3 5 7\nOne digit is right but in the wrong place\n\n1 4 8\nAll digits are wrong\n"
            "\n"
            "0 7 9\nTwo digits are right and in the right place",
            "- **357**: one is correct but misplaced\n- **148**: none are correct\n"
            "- **079**: two are correct and correctly placed",
            "In 357, one digit is correct but in the wrong spot.\nIn 148, nothing is correct.\n"
            "In 079, two digits are correct and in the right spot.",
            "357 \N{EM DASH} 1 correct, wrong place\n148 \N{EM DASH} 0 correct\n"
            "079 \N{EM DASH} 2 correct, right place",
            "A lock has a 3 digit key.\n357 One digit is correct\nbut wrongly placed\n"
            "148 None of these digits is correct\n079 Two digits are correct\nand well placed",
            "| Clue | Code | Hint |\n| 1 | 357 | a cow |\n| 2 | 148 | none |\n"
            "| 3 | 079 | 2 bulls |",
            "3\ufe0f\u20e35\ufe0f\u20e37\ufe0f\u20e3 a cow\n148 none\n079 2 bulls",
            "🔒 357 ➡️ one cow\n🔒 148 ➡️ nothing\n🔒 079 ➡️ two bulls",
            "Now 357: 1 ball\nNow 148: nothing\nBob had 079: 2 strikes\n"
            "#      1. So 9 is not in it.",
            "Hint 1 - 357: 1 ball\nHint 2 - 148: 0 strikes 0 balls\nHint 3 - 079: 2 strikes",
        ],
    ),
    (
        WORDLE,
        "crane=BBYBG house=BGBYG",
        [
            "Wordle 1,234 X/6*\n\nCRANE ⬛⬛🟨⬛🟩\nHOUSE ⬛🟩⬛🟨🟩",
            "Wordle 987 3/6\n⬜⬜🟨⬜🟩 crane\n⬜🟩⬜🟨🟩 house",
            "Wordle 1.234 4/6\n\n⬛⬛🟨⬛🟩\n⬛🟩⬛🟨🟩\n\nCRANE\nHOUSE",
            "⬛⬛🟨⬛🟩\n⬛🟩⬛🟨🟩\nMy guesses: crane, house",
            "crane\nhouse\n\n⬛⬛🟦⬛🟧\n⬛🟧⬛🟦🟧",
            "⬛⬛🟨⬛🟩 ||CRANE||\n⬛🟩⬛🟨🟩 ||HOUSE||",
            "⬛⬛🟨⬛🟩 >!crane!<\n⬛🟩⬛🟨🟩 >!house!<",
            "⬛⬛🟨⬛🟩 - CRANE\n⬛🟩⬛🟨🟩 - HOUSE",
            ":black_large_square::black_large_square::yellow_square::black_large_square:"
            ":green_square: crane\n:white_large_square::large_green_square::white_large_square:"
            ":large_yellow_square::large_green_square: house",
            "Guess: CRANE | Feedback: XXYXG\nGuess: HOUSE | Feedback: XGXYG",
            "Guess 1: crane\nResult: bbybg\nGuess 2: house\nResult: bgbyg",
            "C R A N E\nX X Y X G\nH O U S E\nX G X Y G",
            "crane wwywg\nhouse wgwyg",
            "crane bbpbg\nhouse bgbpg",
            "1. CRANE ⬛⬛🟨⬛🟩\n2. HOUSE ⬛🟩⬛🟨🟩",
            "crane 00102\nhouse 02012",
            "1 crane 0 0 1 0 2\n2 house 0 2 0 1 2",
            "crane: grey, grey, yellow, grey, green\nhouse: gray, green, gray, yellow, green",
            "crane grey-grey-yellow-grey-green\nhouse grey-green-grey-yellow-green",
            "CRANE - - Y - G\nHOUSE - G - Y G",
            "CRANE - --Y-G\nHOUSE - -G-YG",
            "CRANE --Y-G\nHOUSE -G-YG",
            "CRANE: C⬛ R⬛ A🟨 N⬛ E🟩\nHOUSE: H⬛ O🟩 U⬛ S🟨 E🟩",
            "CRANE\nC: absent\nR: absent\nA: present\nN: absent\nE: correct\n"
            "HOUSE\nH: absent\nO: correct\nU: absent\nS: present\nE: correct",
            "Tough start CRANE ⬛⬛🟨⬛🟩\nHOUSE ⬛🟩⬛🟨🟩",
            "Today I tried CRANE and got ⬛⬛🟨⬛🟩\nMaybe HOUSE ⬛🟩⬛🟨🟩 lucky guess",
            "I played crane and got BBYBG.\nThen house gave BGBYG.",
            "Daily Wordle\n1. CRANE ⬛⬛🟨⬛🟩 (48 possibilities)\n"
            "2. HOUSE ⬛🟩⬛🟨🟩 (2 possibilities)",
            '{"word": "crane", "result": ["absent", "absent", "present", "absent", "correct"]}\n'
            '{"word": "house", "result": ["absent", "correct", "absent", "present", "correct"]}',
            "word,l1,l2,l3,l4,l5\ncrane,0,0,1,0,2\nhouse,0,2,0,1,2",
            "Guess,Pattern,Remaining\ncrane,BBYBG,48\nhouse,BGBYG,2",
            "Guess\tColours\ncrane\tBBYBG\nhouse\tBGBYG",
            "CRANE ❌❌🟨❌✅\nHOUSE ❌✅❌🟨✅",
            "**CRANE** → ⬛ ⬛ 🟨 ⬛ 🟩\n**HOUSE** → ⬛ 🟩 ⬛ 🟨 🟩",
            "crane ◻◻🟨◻🟩\nhouse 🖤💚🖤💛💚",
            "crane Bbybg\nhouse Bgbyg",
            "crane __Y_G house _G_YG",
            "crane=BBYBG - hmm\nhouse=BGBYG. Better",
        ],
    ),
    (
        WORDLE,
        "guess=BBYBG white=BGBYG",
        [
            "guess BBYBG\nwhite BGBYG",
            "Guess: GUESS | Result: BBYBG\nGuess: WHITE | Result: BGBYG",
            "Wordle 1,001 🎉 4/6\nguess\nBBYBG\nWhite\nBGBYG\nhttps://example.org/games/wordle",
            "GUESS\nBBYBG\nWHITE\nBGBYG",
            "⬛⬛🟨⬛🟩 guess\n⬛🟩⬛🟨🟩 white",
            "Round 1: guess ⬛⬛🟨⬛🟩\nRound 2: white ⬛🟩⬛🟨🟩",
        ],
    ),
    (
        TERMINAL,
        "ghost=1 right=2",
        [
            ">GHOST\n>Entry denied.\n>Likeness=1\n>RIGHT\n>Entry denied.\n>Likeness=2",
            ">GHOST\n>Entry denied\n>1/5 correct.\n>RIGHT\n>Entry denied\n>2/5 correct.",
            "ROBCO INDUSTRIES\nENTER PASSWORD NOW\n\n"
            "4 ATTEMPT(S) LEFT: ■ ■ ■ ■\n"
            ">GHOST\n>ENTRY DENIED\n>1/5 CORRECT\n>RIGHT\n>ENTRY DENIED\n>2/5 CORRECT",
            ">GHOST >Entry denied. >Likeness=1\n>RIGHT >Entry denied. >Likeness=2",
            "GHOST (1)\nRIGHT (2)",
            "ghost - 1\nright - 2",
            "GHOST 1 out of 5\nRIGHT 2 of 5 correct",
            "Round 1\nGHOST 1\nRound 2\nRIGHT 2",
            "GHOST ;1 correct\nRIGHT ;2 correct",
            "Likeness 1: GHOST\nLikeness 2: RIGHT",
            "Word,Treffer\nghost,1\nright,2",
        ],
    ),
    (WORDLE, "about=BBYBG least=BGBYG", ["⬛⬛🟨⬛🟩\n⬛🟩⬛🟨🟩\nabout, least"]),
    (LOCK, "357=0,?", ["357 No digit is correct\nand well placed"]),
    (TERMINAL, "ghost=1 slate=5", [">GHOST\n>Likeness=1\n>SLATE\n>Exact match!\n>Please wait"]),
    (JOTTO, "ghost=3 plumb=0", ["ghost 3 letters in common\nplumb none", "3 ghost\n0 plumb"]),
    (
        WORD_COUNTS,
        "crane=1,2 black=0,1",
        [
            "crane: 1 black, 2 white\nblack: 0 black, 1 white",
            "Guess: crane\nBlack: 1\nWhite: 2\nGuess: black\nBlack: 0\nWhite: 1",
            "Words,Bulls,Cows\ncrane,1,2\nblack,0,1",
            "CRANE 1 right place 2 wrong place\nBLACK 0 right place 1 wrong place",
        ],
    ),
    (
        NERDLE,
        "6*7=42=BGGGYY 12-4=8=BYBYBB",
        [
            "6*7=42=bgggpp\n12-4=8=bpbpbb",
            "6*7=42 ⬛🟩🟩🟩🟪🟪\n12-4=8 ⬛🟪⬛🟪⬛⬛",
            "nerdlegame 728 3/6\n⬛🟩🟩🟩🟪🟪\n⬛🟪⬛🟪⬛⬛\n6*7=42\n12-4=8",
            "guess,result\n6*7=42,022211\n12-4=8,010100",
            "- 6*7=42: bgggpp\n- 12-4=8: bpbpbb",
            "1. 6*7=42 -> BGGGPP\n2. 12-4=8 -> BPBPBB",
        ],
    ),
]

# Each has two readings, or something left over. The refusal must match the pattern.
REFUSED = [
    (CLASSIC, "Poging;Wit;Zwart\n1122;0;1", "line 2: .*counts='misplaced,exact'"),
    (CLASSIC, "wit,zwart\n1122,0,1", "counts="),
    (CLASSIC, "wit,zwart\n1122=0,1", "counts="),
    (CLASSIC, "wit/zwart\n1122=0/1", "counts="),
    (CLASSIC, "Versuch Weiß Schwarz\n1122=0,1", "counts="),
    (CLASSIC, "Poging (wit, zwart)\n1122 (0, 1)", "counts="),
    (CLASSIC, "Poging: wit, zwart\n1122: 0, 1", "counts="),
    (CLASSIC, "Witte pinnen, zwarte pinnen\n1122=0,1", "counts="),
    (CLASSIC, "Essai;Rouges;Blancs\n1122;0;1", "counts="),
    (CLASSIC, "guess,feedback\n1122,0/1 # white, black", "counts="),
    (CLASSIC, "1122 0 1\n# whites first", "counts="),
    (CLASSIC, "# the second number is black\n1122 0 1", "counts="),
    (CLASSIC, "1122: un rouge, deux blancs", "line 1"),
    (CLASSIC, "Essai Blancs Noirs\n1122 0 1", "counts="),
    (CLASSIC, "Попытка;Белые;Чёрные\n1122;0;1", "counts="),
    (CLASSIC, "猜测,位置错,位置对\n1122,0,1", "counts="),
    (CLASSIC, "# Essai,Mal,Bien\n1122,0,1", "counts="),
    (CLASSIC, "1234 2 1  # white, black", "counts="),
    (CLASSIC, "1234 2 1\n# columns: guess white black", "counts="),
    (CLASSIC, "1234 2 1\n# guess white black", "counts="),
    (CLASSIC, "1234 2 1\n(cows, bulls)", "line"),
    (CLASSIC, "# cows first\n1122 0 1", "counts="),
    (CLASSIC, "Cows and Bulls\n1122 0 1", "counts="),
    (CLASSIC, "Intento,Vacas,Toros\n# Sunday\n1122,0,1", "counts="),
    (CLASSIC, "guess,feedback (white/black)\n1122,0/1", "counts=|ambiguous"),
    (CLASSIC, "guess,x,y,note\n1122,0,1,", "counts="),
    (CLASSIC, "guess,black,other\n1122,1,2", "counts="),
    (CLASSIC, "guess,other,white\n1122,2,1", "counts="),
    (CLASSIC, "Guess,Places,Digits\n1234,1,2", "counts="),
    (CLASSIC, "1,2,3,4,White,Black\n1,1,2,2,0,1", "line"),
    (CLASSIC, "guess,feedback,note\n1122,0,2", "put quotes"),
    (CLASSIC, "guess,black,white,note\n1122,1,0,then 1344=0A1B", "holds a move"),
    (CLASSIC, "1122 Weiß 1 Schwarz 0", "line 1"),
    (CLASSIC, "1122 1 black, deux blancs", "line 1"),
    (CLASSIC, "1122 at least 1 black", "line 1"),
    (CLASSIC, "1122 1 black or 2 white", "line 1"),
    (CLASSIC, "1234 3 is in the right place", "line 1"),
    (CLASSIC, "1234 2 correct but swapped", "line 1"),
    (CLASSIC, "1234 - 2", "feedback='total'"),
    (CLASSIC, "1234 - +", "dash"),
    (CLASSIC, "1234 - - +", "dash"),
    (CLASSIC, "1234 ..", "marks="),
    (CLASSIC, "1234 XO", "marks="),
    (CLASSIC, "1234 Bb", "marks="),
    (CLASSIC, "1234 **--", "line 1"),
    (CLASSIC, "1122 BW\n3456 -", "line 2"),
    (CLASSIC, "1122\n1344 1 black", "line 1: '1122' has no feedback"),
    (CLASSIC, "1122\n1344\n1 black\n2 white", "line 1"),
    (CLASSIC, "1122 1 black\n2 white\n1344", "line 3"),
    (CLASSIC, "1122 1 black\nRGBX 2 white", "line 2"),
    (CLASSIC, "RRGB BW\nRRGX WW", "line 2"),
    (CLASSIC, "RRGB BW\nred yelow red blue: none", "line 2"),
    (CLASSIC, "1122=B\n134=W", "line 2"),
    (CLASSIC, "1122 1 black\n112 2 white", "line"),
    (CLASSIC, "1122 1,0\nThe secret was 3632", "line 2"),
    (CLASSIC, "1122 1,0\nYou win!", "line 2"),
    (CLASSIC, "1122 or 1344: 1 black", "line 1"),
    (CLASSIC, "1122,1,0,256", "line 1"),
    (CLASSIC, "1122,0,\n1344,0,1", "line 1: a count's column is empty"),
    (CLASSIC, "1122,1,-", "line 1"),
    (CLASSIC, "BBBB=1,0\n1123=0,1", "same symbols"),
    (CLASSIC, "AABC=1,0\nRRGB=0,1", "same symbols"),
    (CLASSIC, "RGBY=1,0\nBBCC=0,1", "same symbols"),
    (CLASSIC, "BBCC=1,0\nRGBY=0,1", "same symbols"),
    (CLASSIC, "RRGB=1,0\nAABC=0,1", "same symbols"),
    (WORDLE, "crane y...Y", "marks='Y,y'"),
    (WORDLE, "crane y....\nhouse .Y..Y", "marks='Y,y'"),
    (WORDLE, "crane BW---", "marks="),
    (WORDLE, "crane 🟥🟡🟦🟦🟦", "line 1"),
    (WORDLE, "crane GY.G.. hmm", "line 1"),
    (WORDLE, "crane vjggg", "line 1"),
    (WORDLE, "dann slate grau grau gelb grau grau", "line 1"),
    (WORDLE, "Guess: CRAN | BBYBG", "line 1"),
    (WORDLE, "Alice: crane BBYBG", "line 1"),
    (WORDLE, "⬛⬛🟨⬛🟩\n⬛🟩⬛🟨🟩\ncrane", "line"),
    (WORDLE, "crane ⬛⬛🟨⬛", "4 marks"),
    (WORDLE, "CRANE: E🟩 A🟨 C⬛ R⬛ N⬛", "line 1"),
    (WORDLE, "I played crane and only the A was yellow", "line 1"),
    (CLASSIC, "Game 1\n1122 1 0\nGame 2\n1344 0 1", "line 3: another game"),
    (TERMINAL, "1 GHOST\n2 SLATE", "line 1: the number may be"),
    (WORD_COUNTS, "crane BBBBB", "feedback='per-peg'"),
    (WORD_COUNTS, ">GHOST\n>Entry denied.\n>Likeness=0", "feedback='exact'"),
    (WORD_COUNTS, ">GHOST\n>0/5 correct.", "feedback='exact'"),
    (WORD_COUNTS, "word,likeness\nghost,2", "line 2"),
    (WORD_COUNTS, "ghost 00000", "feedback='per-peg'"),
    (TERMINAL, "ghost 00002", "feedback='per-peg'"),
    (WORD_COUNTS, "ghost 0/5", "feedback='exact'"),
]
