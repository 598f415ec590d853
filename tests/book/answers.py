"""Answers as pupils might write them: for each exercise a right one, then wrong ones with words from their hints.

They are model-written, apart from the exercises' own lists of slips, and each is a Python expression.
"""

LOWEST = "cardgames.bots.get('lowest')(v, r)"
PLAYS = "[m for m in v.legal_moves() if m.card]"
LEFT = "len({c.rank for c in h if sum(d.rank == c.rank and d != card('QS') for d in h) %s})"
QUEENS = "sum(c.rank == 12 for c in p)"
JACKS = "sum(c.rank == 11 for c in p)"
SEEN = "len([c for c in s if c.rank == r])"
RANKS = "sorted(c.rank for h in hs for c in h)"
TOSSES = "next(n for n in range(99) if r.random() < 0.5)"
AGAIN = "next((i for i, p in enumerate(ps) if p in ps[:i]), 0)"
MINE = "cardgames.Pairing('x', deck=24, without='KS KD KC', odd='KH'"

HARMLESS = "sum(not cardgames.beats(c, l, t) for c in u)"
ONE_SUIT = (
    "{1: 1, None: 0, 0: -1}[cardgames.analysis.solve(cardgames.position("
    "'road', [[cardgames.Card(r, '♠') for r in h] for h in (m, t)], trump='♥')).loser]"
)
BY_PRICE = f"lambda v, r: min({PLAYS}, key=lambda m: %s, default='take')"
IS_TRUMP, LENGTH = "(m.card.suit == v.trump)", "sum(c.suit == m.card.suit for c in v.hand)"

ANSWERS = {
    "1.1": ("'4'", ("2", "queens again"), ("3", "third seven"), ("6", "Colour does not matter"), ("5", "rank by rank")),
    "1.2": ("34 / 2", ("18", "all 36"), ("16", "Two of the queens"), ("34", "Those are cards"), ("17.5", "whole")),
    "1.3": ("'draw 9d'", ("'9♠'", "is black"), ("card('QS')", "Akulina herself"), ("'9♥'", "not in the fan")),
    "1.4": (
        "lambda a, b: a.letter() == b.letter() and 'Q♠' not in f'{a}{b}'",
        ("lambda a, b: a.rank == b.rank", "One card pairs with nothing"),
        ("lambda a, b: a.rank == b.rank and a.rank != 12", "red queens"),
        ("lambda a, b: a != card('QS') and a.rank == b.rank", "second card"),
        ("lambda a, b: False if a or b == card('QS') else a.rank == b.rank", "whole question"),
    ),
    "1.5": (
        f"lambda h: {LEFT % '% 2'} + (card('QS') in h)",
        ("lambda h: sum([c.rank for c in h].count(r) % 2 for r in range(6, 15))", "to one side"),
        (f"lambda h: {LEFT % '% 2'}", "still in the hand"),
        (f"lambda h: {LEFT % '== 1'} + (card('QS') in h)", "only two go down"),
    ),
    "1.6": (
        "lambda h, r: len([c for c in h if c.rank - r == 0])",
        ("lambda h, r: 1 if h[0].rank == r else 0", "first card only"),
        ("lambda h, r: h.count(r)", "never equal"),
    ),
    "2.1": ("2.0", ("1", "35 cards"), ("4", "may pair")),
    "2.2": ("' 3 '", ("2", "first reading"), ("0", "Too far round")),
    "2.3": (
        "lambda a, b: a.rank == b.rank and {a.suit, b.suit} in ({'♠', '♣'}, {'♥', '♦'})",
        ("lambda a, b: a.rank == b.rank", "Russian rule"),
        ("lambda a, b: a.rank == b.rank and a.suit == b.suit", "compare suits"),
    ),
    "2.4": (
        "cardgames.Pairing('k', players=4, deck=24, without=['Ks', 'Kd', 'Kc'], pairs=lambda a, b: "
        "(a.rank, a.colour) == (b.rank, b.colour))",
        (MINE + ")", "What else must a pair share"),
        (MINE.replace("24", "36") + ", pairs='colour')", "too big"),
        (MINE.replace("KS KD KC", "KD") + ", pairs='colour')", "How many kings"),
        ("'old king'", "should be a game"),
    ),
    "2.5": (
        f"lambda p: 'koldun' if len(p) % 4 == 1 and {QUEENS} == 4 else 'fofany' if len(p) % 4 == 0 "
        f"else {{3: 'akulina', 1: 'vedma', 4: 'black-peter'}}[{QUEENS}]",
        (
            f"lambda p: 'black-peter' if {JACKS} < 4 else ['', 'vedma', '', 'akulina', 'fofany'][{QUEENS}]",
            "joker first",
        ),
        ("lambda p: {35: 'akulina', 33: 'vedma', 53: 'koldun', 31: 'black-peter'}.get(len(p), 'fofany')", "mislead"),
    ),
    "3.1": ("'12,5 %'", ("1/2", "after one draw"), ("0.25", "two draws"), ("0.167", "multiplied"), ("12.5", "% sign")),
    "3.2": ("sum(n / 2**n for n in range(1, 30))", ("1", "commonest"), ("'1,5'", "one and two draws")),
    "3.3": ("'3 in 4'", ("0.5", "who holds"), ("3/5", "your own draw first"), ("'25%'", "escaping")),
    "3.4": (
        "lambda n: Fraction(n // 2, n + 1)",
        ("lambda n: ((n + 1) // 2) / (n + 2)", "formula as it stands"),
        ("lambda n: n / (2 * n + 2)", "even `n` only"),
        ("lambda n: 1 - (n // 2) / (n + 1)", "the holder loses"),
        ("lambda n: (n - 1) / 2 * (n + 1) if n % 2 else n / 2 * (n + 1)", "brackets"),
    ),
    "3.5": (
        f"lambda r: {TOSSES} % 2 == 0",
        ("lambda r: r.choice(['six', 'queen']) == 'six'", "not over"),
        (f"lambda r: {TOSSES} % 2 == 1", "other player's share"),
        ("lambda r: r.random() < 0.5 or r.random() < 0.5", "need a loop"),
        ("lambda r: 2 / 3", "return True"),
    ),
    "4.1": ("33 % 5", ("1", "sizes of the hands"), ("2", "even hands")),
    "4.2": ("'10,000'", ("2000", "square root"), ("80", "more games")),
    "4.3": (
        "lambda t, p: tuple(len(range(s, t, p)) for s in range(p))",
        ("lambda t, p: [t // p for _ in range(p)]", "left over"),
        ("lambda t, p: [(t + s) // p for s in range(p)]", "first seats"),
    ),
    "4.4": (
        "lambda l, g, p: (l * p - g) ** 2 > 4 * g * (p - 1)",
        ("lambda l, g, p: l / g > 1 / p + 2 * ((p - 1) / p / p / g) ** 0.5", "too seldom"),
        ("lambda l, g, p: abs(l / g - 0.5) > g ** -0.5", "only for two"),
    ),
    "4.5": (
        "cardgames.Pairing('x', players=2, odd='Q♠', start='draw')",
        ("cardgames.game('akulina', 2, keep_club_queen=True)", "against Player 0"),
        ("cardgames.game('vedma', 2)", "Player 1's hand odd at its draw"),
        ("cardgames.game('akulina')", "players=2"),
        ("cardgames.game('koshka', 2)", "without a stock"),
    ),
    "5.1": ("33 - 20", ("16", "all 36"), ("15", "only one queen")),
    "5.2": ("'3/24'", ("1/9", "before you looked"), ("'8 %'", "among how many"), ("0.17", "in your hand")),
    "5.3": (
        f"lambda r, s: round((4 - {SEEN}) / (36 - len(s)), 3)",
        (f"lambda r, s: (4 - {SEEN}) / 36", "fewer than 36"),
        ("lambda r, s: 4 / (36 - len(s))", "seen some of the four"),
    ),
    "5.4": (
        f"lambda hs: all(a != b for a, b in zip({RANKS}, {RANKS}[1:]))",
        ("lambda hs: all(len({c.rank for c in h}) == len(h) for h in hs)", "different hands"),
        ("lambda hs: not {c.rank for c in hs[0]} & {c.rank for c in hs[1]}", "more than two players"),
    ),
    "5.5": (
        "lambda h, s: next((n for n in range(len(s)) if sum([c.rank for c in h + s[:n]].count(r) % 2 "
        "for r in range(15)) == 5), len(s))",
        ("lambda h, s: 5 - len(h)", "may run out"),
        ("lambda h, s: len(s[: 5 - len(h)])", "take again"),
    ),
    "5.6": (
        "lambda h, n: len(h) + 1 - 2 * sum(c.rank == n.rank for c in h)",
        ("lambda h, n: len(h) - 1 if n in h else len(h) + 1", "not whole cards"),
        ("lambda h, n: len(h) + all(c.rank != n.rank for c in h)", "mate along"),
        ("lambda h, n: len(h) - 2 if n.rank in [c.rank for c in h] else len(h) + 1", "only one of them"),
    ),
    "6.1": ("'jd'", ("'play 6h'", "only trump"), ("'take'", "rule D5"), ("'A♠'", "does not beat 9♦")),
    "6.2": ("3 + 1 + 5", ("12", "whole pile"), ("8", "did not beat"), ("7", "suit of the card")),
    "6.3": (
        "lambda m, l, t: m.suit in (l.suit, t) and (m.suit == t, m.rank) > (l.suit == t, l.rank)",
        ("lambda m, l, t: m.suit == t or (m.suit == l.suit and m.rank > l.rank)", "a trump too"),
        ("lambda m, l, t: m.suit == l.suit and m.rank > l.rank", "left out the trumps"),
    ),
    "6.4": ("card('K♠')", ("'play 8♦'", "not always best"), ("'QH'", "all the trumps"), ("'take'", "nothing to take")),
    "6.5": (
        "lambda p: math.comb(35 - 3 * p, 8) / math.comb(32, 8)",
        ("lambda p: math.comb(27, 3 * p) / math.comb(35, 3 * p)", "before anybody has looked"),
        ("lambda p: math.comb(24, 3 * p - 3) / math.comb(33, 3 * p - 3)", "turned up"),
        ("lambda p: 0.75 ** (3 * p - 3)", "dealt again"),
    ),
    "7.1": ("'ход 9♣'", ("'take'", "only the bottom card"), ("'play 10♦'", "does not beat 6♣")),
    "7.2": ("100 - 14 * 6", ("18", "does not start at move 0"), ("14", "20, 26, 32")),
    "7.3": ("3**5", ("81", "another player to lead"), ("192", "Each card chooses")),
    "7.4": (
        f"lambda ps: {AGAIN} - ps.index(ps[{AGAIN}])",
        (f"lambda ps: {AGAIN}", "from the start"),
        ("lambda ps: ps.index(ps[0], 1) if ps[0] in ps[1:] else 0", "very first"),
    ),
    "7.5": (
        f"lambda v, r: card('7D') if len(v.history) == 1 else {LOWEST}",
        (f"lambda v, r: {LOWEST}", "still going round"),
        (f"lambda v, r: {LOWEST} if v.table else v.legal_moves()[-1]", "loses it"),
        ("lambda v, r: v.hand[0]", "not one of `view.legal_moves()`"),
    ),
    "7.6": (
        "lambda ps: next((i for i, p in enumerate(ps) if p in ps[:i]), len(ps))",
        (f"lambda ps: {AGAIN}", "every position counts"),
        ("lambda ps: len(set(ps))", "Stop at the first"),
    ),
    "8.1": ("'10 d'", ("'pass'", "defender's card"), ("'play 8♠'", "no card of its rank")),
    "8.2": ("4 - 2", ("5", "has a limit"), ("4", "not the only limit")),
    "8.3": (
        "lambda m, a, c: any(m.rank == x.rank for x in [*a, *c])",
        ("lambda m, a, c: any(m.rank == x.rank for x in a)", "defender's cards"),
        ("lambda m, a, c: m in a + c", "Compare ranks"),
    ),
    "8.4": ("'Перевод Д♣'", ("'play A♠'", "either card"), ("'6♦'", "spends your trump"), ("'take'", "add the other")),
    "8.5": (
        "lambda m, a, c, n: len(c) == 0 and all(x.rank == m.rank for x in a) and n >= len(a + [m])",
        ("lambda m, a, c, n: c == [] and m.rank == a[0].rank and n >= len(a)", "one card more"),
        ("lambda m, a, c, n: m.rank == a[0].rank and n > len(a)", "too late"),
    ),
    "9.1": ("'19 %'", ("5/32", "exactly four"), ("'1/16'", "any of the five"), ("0.8", "the score")),
    "9.2": ("'0,64'", ("'100 %'", "simply be added"), ("0.36", "all of them fail")),
    "9.3": (
        "lambda w, g: 1 - sum(math.comb(g, k) for k in range(w)) * 0.5**g",
        ("lambda w, g: math.comb(g, w) * 0.5**g", "exactly so many"),
        ("lambda w, g: sum(math.comb(g, k) for k in range(w, g)) / 2**g", "`range` stops"),
    ),
    "9.4": (
        f"lambda v, r: str(sorted({PLAYS}, key=lambda m: m.card.rank + 20 * (m.card.suit == v.trump))[0]) "
        f"if {PLAYS} else v.legal_moves()[0]",
        ("lambda v, r: r.choice(v.legal_moves())", "could have beaten"),
        (f"lambda v, r: min({PLAYS}, key=lambda m: m.card.rank, default='take')", "spending a trump"),
        (
            f"lambda v, r: min({PLAYS}, key=lambda m: (m.card.suit == v.trump, -m.card.rank), default='take')",
            "had kept",
        ),
    ),
    "9.5": (
        "cardgames.Pairing('x', deck=24, joker=True, pairs='colour')",
        ("cardgames.game('akulina', 3)", "41.7 %, 22.6 %, 35.7 %"),
        ("cardgames.Pairing('x', players=3, deck=24, without='QC', odd='QS', aside=True)", "no loser"),
        ("cardgames.game('akulina', 2)", "players=3"),
        ("cardgames.game('road', 3)", "Akulina family"),
    ),
    "10.1": ("5 * 4 / 2", ("20", "every hand"), ("15", "its place already"), ("6", "two companions")),
    "10.2": ("'25 %'", ("0.15", "before they took"), ("3/17", "A trump"), ("0.2", "higher diamond")),
    "10.3": ("'1/10'", ("0.2", "other way round"), ("0.05", "all the deals"), ("0.25", "must change")),
    "10.4": (
        "lambda u, l, t: sum(c.rank < l.rank if c.suit == l.suit else c.suit != t for c in u)",
        (f"lambda u, l, t: len(u) - {HARMLESS}", "cannot hold"),
        ("lambda u, l, t: sum(cardgames.beats(l, c, t) for c in u)", "another plain suit"),
    ),
    "10.5": (
        "lambda p, a, b: p * a / (b + p * (a - b))",
        ("lambda p, a, b: p * a", "one path"),
        ("lambda p, a, b: a / (a + b)", "before the clue"),
    ),
    "10.6": (
        f"lambda u, l, t: 1 - math.perm({HARMLESS}, 3) / math.perm(len(u), 3)",
        (f"lambda u, l, t: math.comb({HARMLESS}, 3) / math.comb(len(u), 3)", "have to take"),
        (f"lambda u, l, t: 1 - {HARMLESS} / len(u)", "one card"),
    ),
    "11.1": ("12 * 6", ("12", "multiplied"), ("36", "fork too")),
    "11.2": ("'5'", ("12", "opponent's help"), ("2", "first choice is yours"), ("7", "would choose")),
    "11.3": ("'lead 10s'", ("'8♣'", "costs you your trump"), ("'A♥'", "only trump")),
    "11.4": (
        "lambda s: sorted(sorted(row)[0] for row in s)[-1]",
        ("lambda s: max(max(row) for row in s)", "opponent's help"),
        ("lambda s: min(max(row) for row in s)", "among the lists"),
    ),
    "11.5": (
        "lambda m, t: ''.join('MT'[r in t] for r in range(6, 15) if r in m + t)",
        ("lambda m, t: ''.join('MT'[r in t] for r in m + t)", "one order first"),
        ("lambda m, t: ''.join('MT'[r in t] for r in sorted(m + t, reverse=True))", "lowest card"),
    ),
    "11.6": (
        f"lambda m, t: {ONE_SUIT}",
        (f"lambda m, t: {ONE_SUIT} or 1", "it is a draw"),
        (f"lambda m, t: -{ONE_SUIT}", "other player"),
    ),
    "12.1": ("'17'", ("29", "from the six"), ("47", "below zero")),
    "12.2": ("3.0", ("4", "only equals"), ("5", "best so far"), ("7", "score to beat")),
    "12.3": ("50 + 80 * 50", ("4000", "first weights"), ("2025", "both seats")),
    "12.4": (
        "lambda w, f: sum(a * f[n] for n, a in enumerate(w, 0)) + 0",
        ("lambda w, f: sum(a * b for a in w for b in f)", "just one feature"),
        ("lambda w, f: w[-1] * f[-1]", "last pair alone"),
    ),
    "12.5": (
        "lambda ls: len({min(ls[: n + 1]) for n in range(len(ls))}) - 1",
        ("lambda ls: sum(ls[n] < ls[n - 1] for n in range(1, len(ls)))", "best so far"),
        ("lambda ls: sum(each < ls[0] for each in ls)", "score to beat"),
    ),
    "12.6": (
        BY_PRICE % f"80 * {IS_TRUMP} - (not v.table) * (2 * m.card.rank + 12 * {LENGTH})",
        (BY_PRICE % "m.card.rank", "make a trump dearer"),
        (BY_PRICE % f"1000 * {IS_TRUMP} - 2 * m.card.rank - 12 * {LENGTH}", "beat with a low card"),
        (f"lambda v, r: {LOWEST}", "about as good"),
    ),
}
