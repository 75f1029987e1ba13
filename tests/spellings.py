"""Feedback as people write it, with what it means."""

ONE_AND_TWO = (
    "1,2|1 2|12|(1, 2)|[1,2]|1/2|1-2|1A2B|2B1A|1S2B|1B2W|2W1B|BWW|WBW|B W W|BWW.|BWW-|BCC|1B 2C|"
    "2C 1B|1 bull 2 cows|2 cows and 1 bull|one bull, two cows|1 black, 2 white|black white white|"
    "1 strike 2 balls|+1 -2|-2 +1|+1-2|+--|-+-|●○○|⚫⚪⚪|A1B2|B:1 W:2|1 exact, 2 misplaced|"
    "3 in common, 1 exact|\uff11\uff21\uff12\uff22|+1 \u22122|RWW|WRW_|1R2W|1 red, 2 white|🔴⚪⚪|"
    "1H2B|2 blows 1 hit|1EAT-2BITE|1E2B|1 black peg(s), 2 white peg(s).|1 black + 2 white|"
    "a bull and two cows|2 cows, a bull|black=1, white=2|whitePegs: 2, blackPegs: 1|"
    "num_white=2 num_black=1|1 right place, 2 wrong place|wrong position: 2; correct position: 1|"
    "2 in the wrong spot - 1 in the right spot|1 correct, 2 misplaced|1 well-placed, 2 near hits|"
    "1 right colour right place, 2 right colour wrong place|black white white none|Result: 1,2|"
    "white empty black white|1 black, 2 white, 1 wrong|1 dead 2 injured|total 3, misplaced 2|"
    "one digit is in the right place and two are in the wrong place|Result -> +--|1+ 2-|"
    "three digits are correct but only one is well placed|black - 1, white - 2|"
    "Three numbers are correct: one is well placed and two are wrongly placed."
)

# With four pegs: each spelling and its key.
COUNTS = dict.fromkeys(ONE_AND_TWO.split("|"), "1,2") | {
    spelling: key
    for key, spellings in {
        "0,0": "0|None|0B|no pegs|nothing is correct|No digits are correct.|all wrong|bagels|0H0B",
        "0,3": "all three are misplaced",
        "1,0": "b|a bull|1 hit|one number is correct and well placed|red|black 1 white none",
        "0,1": "a cow|-|one number is correct but wrongly placed|white none none none|0H1B|"
        "one is right, but it's misplaced|one is right but isn't in place|"
        "one digit is right but in a wrong place|one is correct, but not in the right position",
        "2,1": "2 in the right place, 1 right colour",
        "2,0": "BB|2A|2B0W|++|both are in the right place|two colours are correct and in place",
        "0,2": "WW|--|2 cows|0A2B|both are correct but misplaced|black: none, white: 2|"
        "two digits are right but both are in the wrong place|"
        "two digits are correct but neither is in the right place",
        "1,1": "a bull and a cow|one is well placed and another is wrongly placed|"
        "two are correct, one in the right place and the other in the wrong place",
        "3,0": "black black black none",
        "0,4": "all are correct but in the wrong order",
        "1,?": "1,?|1A?B",
        "0,?": "none is in the right place",
        "?,2": "? 2",
        "4,0": "BBBB|WIN|Solved!",
    }.items()
    for spelling in spellings.split("|")
}
# Each of these has two readings. With the option that its refusal names, it has this one.
AMBIGUOUS = {
    "..": ("0,2", {"marks": "X,."}),
    "....": ("0,0", {"marks": "X,O"}),
    "+..": ("1,2", {"marks": "+,."}),
    "----": ("0,0", {"marks": "B,W"}),
    "2B": ("0,2", {"marks": "A,B"}),
    "Bbb": ("1,2", {"marks": "B,b"}),
    "1 correct position, 2 correct colour": ("1,1", {"counts": "exact,total"}),
    "3 right colours, 1 right place": ("1,2", {"counts": "total,exact"}),
    "two digits are correct, one is misplaced": ("2,1", {"counts": "exact,misplaced"}),
}
REFUSED = ["", "1", "1,", "1,2,0", "1.2", "-1,2", "1,-2", "1,-", "1A1A", "1A 1 black", "x", "ask"]
REFUSED += ["012", "2B", "RB", "XO", "pico fermi", "GYBB", "two digits are correct", "1 black?"]
REFUSED += ["1 black, 1 wrong", "one is not misplaced", "3 correct, not all in place"]
REFUSED += ["black none", "Likeness=2", "3 is in place", "1 black or more", "1,0 win"]

# With five pegs, each of these is GYBBG.
ROWS = (
    "GYBBG|gybbg|GY--G|GY..G|GY__G|GYXXG|G Y B B G|G,Y,-,-,G|21002|2 1 0 0 2|[2, 1, 0, 0, 2]|"
    "green yellow grey grey green|Green, Yellow, Gray, Gray, Green|green yellow black black green|"
    "correct present absent absent correct|exact misplaced absent absent exact|"
    "🟩🟨⬛⬛🟩|🟩🟨⬜\ufe0f⬜\ufe0f🟩|🟧🟦⬛⬛🟧|🟩🟪⬛⬛🟩|🟢🟡⚪⚪🟢|GY\u2013\u2013G|"
    "gywwg|gpbbg|G-Y-B-B-G|GYBBG.|✅🟨❌❌✅|:green_square::yellow_square:⬛⬛:large_green_square:"
)
MARKS = ROWS.split("|")
