"""The English text of every law that a finding can name."""


def gettext_noop(message: str) -> str:
    """Mark a message for the translators' tools."""
    return message


_ = gettext_noop

WORDS = {
    "white": _("White"),
    "black": _("Black"),
    "petit_jan": _("petit jan"),
    "grand_jan": _("grand jan"),
    "jan_de_retour": _("jan de retour"),
    "and": _(" and "),
    "arose": _("The difference first arose at turn {since}."),
    "arose-between": _("The difference first arose between turns {earliest} and {since}."),
    "optional-jans": _("The evaluator was trained without the optional jans."),
    "left-to-stand": _("The play was left to stand."),
}

LAWS = {
    # Files
    "empty-file": _("Line 1: the file is empty, so it holds no game."),
    "no-game": _(
        "Line {line}: no game found. “{recorded}” is neither a tag nor a turn, "
        "and no later line is. A turn looks like “1. White 6-5: 1-7 1-6”."
    ),
    "damaged-text": _("Line {line} or later: the file begins as {encoding} text but is damaged."),
    "unknown-encoding": _(
        "The file is not in UTF-8, UTF-16 or Windows-1252, or is damaged. Name its encoding, "
        "such as mac-roman, or save it as UTF-8."
    ),
    "line-too-long": _("Line {line} is longer than the limit of {limit} characters."),
    "too-many-turns": _("Line {line}: the game is longer than the limit of {limit} turns."),
    "game-too-long": _(
        "Line {line}: the game is longer than the limit of {lines} lines or {limit} characters."
    ),
    "other-format": _(
        "This is a {format} file, which cannot be read. Save it as plain text, CSV, .xlsx or .ods."
    ),
    "damaged-workbook": _("The workbook is damaged and cannot be opened."),
    "workbook-too-big": _("The workbook is larger than the limit of {limit} cells or {size} MB."),
    "no-columns": _(
        "Line {line}: we cannot tell what the columns hold. A score sheet needs a row of headings "
        "with “dice” and “play” (or “dés” and “jeu”). A sheet of results needs “White”, “Black” "
        "and “Score”. Rename the columns, or give their roles."
    ),
    "damaged-sheet": _("Line {line}: a quotation mark in the score sheet is never closed."),
    "not-one-game": _("A file that replaces a game must hold one game, and this holds {count}."),
    "revised-meanwhile": _(
        "Revision {number} was saved while you were editing. Your text is not lost."
    ),
    "sheet-skipped": _("The sheet “{recorded}” has no “dice” and “play” columns and was not read."),
    "sheet-hidden": _("The sheet “{recorded}” is hidden and was not read."),
    "column-hidden": _("Column {column} of the sheet “{recorded}” is hidden and was not read."),
    "row-hidden": _("Row {recorded} is hidden and holds no turn or result, so it was not read."),
    "date-as-year": _(
        "Cell {cell} is formatted as a date but holds the number {year}, which is read as a year."
    ),
    "far-cell": _(
        "The sheet “{recorded}” reaches to cell {cell}, which makes the workbook larger than the "
        "limit of {limit} empty cells. Delete what stands so far from the rest."
    ),
    "no-such-encoding": _("“{recorded}” is not an encoding. Try mac-roman, cp850 or cp1251."),
    "no-such-role": _(
        "“{recorded}” gives a column no role. Write C=dice or Notes=comment. The roles are: "
        "{expected}."
    ),
    "no-such-choice": _(
        "“{recorded}” is not a value that this option takes. For example: {expected}."
    ),
    "game-may-begin": _(
        "A new game may begin on line {recorded}, after the empty line. It was read as part of "
        "the game above. To begin a game there, use the option --starts {recorded}."
    ),
    "dates-unsettled": _(
        "Nothing in the sheet shows whether the day or the month comes first in “{recorded}”. Use "
        "the option --dates day-first or --dates month-first."
    ),
    "filled-down": _(
        "Column {column}, “{recorded}”, has empty cells, and each was given the value above it. "
        "To leave them empty, use the option --fill none."
    ),
    "second-table": _(
        "Another table begins on row {recorded}. It holds no results, so it was not read."
    ),
    "winner-as-white": _(
        "The sheet does not say who had which colour, so each winner is recorded as White."
    ),
    "too-many-blocks": _("Line {line}: the headings repeat more than the limit of {limit} times."),
    "blocks-unclear": _(
        "Line {line}: the dice and play headings occur twice in one row, and the turns could be "
        "read across or down. Number the turns, or write the sides above their columns."
    ),
    "rows-out-of-order": _(
        "Line {line}: the rows are not in the order of play. Sort them by game, then by turn."
    ),
    "column-varies": _(
        "We do not know what column {column}, “{recorded}”, holds. It is kept as comments, unless "
        "you give it a role."
    ),
    # Lines
    "reader-failed": _(
        "We failed to read this game, through a fault of our own. Its text is kept as it was sent."
    ),
    "chess": _("“{recorded}” is a move of chess. This is not a trictrac record."),
    "turn-too-long": _(
        "Without its comments, the turn is longer than the limit of {limit} characters. "
        "Remarks go between {{ and }}."
    ),
    "opening-prose": _(
        "“{recorded}” stands above the first turn and gives no play, so it is kept as a comment."
    ),
    "closing-prose": _("“{recorded}” is kept as a comment on the last turn."),
    "nul": _("This line holds a NUL character, shown as ␀. The file may be damaged."),
    "unclosed-comment": _("A comment opens here with {{ and is never closed with }}."),
    "not-a-turn": _(
        "“{recorded}” is not a turn. A turn looks like “1. White 6-5: 1-7 1-6”; "
        "remarks go between {{ and }}."
    ),
    "tag-form": _('“{recorded}” is not a tag. A tag looks like [White "Damon"].'),
    "bare-tag": _('“{recorded}” is kept as a comment. A tag looks like [White "Damon"].'),
    "no-dice": _("“{recorded}” gives no dice. A turn looks like “1. White 6-5: 1-7 1-6”."),
    "not-dice": _("{recorded} is not a throw: there are two dice, and each shows 1 to 6."),
    "unknown-side": _("“{recorded}” is neither White, Black nor a player named in the tags."),
    "no-play": _("The dice are followed by no play. Write the moves, or none, leaves, end or ?."),
    "unreadable-play": _(
        "“{recorded}” is not a play. Write each move as from-to, such as 1-7, "
        "or write none, leaves, end or ?. Remarks go between {{ and }}."
    ),
    "no-such-point": _("There is no point “{recorded}” in the {numbering} numbering."),
    "unreadable-clause": _(
        "“{recorded}” is not a clause. The clauses are marks N, gives N, ecole SIDE N, "
        "trous SIDE N, fausse-case and score T/P T/P. Remarks go between {{ and }}."
    ),
    "repeated-clause": _("“{recorded}” repeats a clause that this turn already has."),
    "spreadsheet-date": _(
        "The spreadsheet turned cell {cell} into the date {recorded}, and the laws do not leave "
        "exactly one reading of it. Format the column as text and type the cell again."
    ),
    "score-as-date": _(
        "The spreadsheet turned the score in cell {cell} into the date {recorded}, and we cannot "
        "tell which figure came first. Format the column as text and type the score again."
    ),
    "spreadsheet-time": _(
        "The spreadsheet turned cell {cell} into the time {recorded}, and the laws do not leave "
        "exactly one reading of it. Format the column as text and type the cell again."
    ),
    "cell-error": _("Cell {cell} holds the spreadsheet error {recorded}. Type its value instead."),
    "cell-formula": _(
        "Cell {cell} holds a formula that was saved without its result. Open the file in a "
        "spreadsheet and save it again, or type the value."
    ),
    "cell-dice": _("Cell {cell} should hold two dice, such as 65 or 6-5, and holds “{recorded}”."),
    "headings-again": _(
        "The headings come again at cell {cell}, and the turns below could go on with the game or "
        "begin a new one. Number the turns, or leave an empty row between games."
    ),
    "no-headings": _(
        "Cell {cell} holds dice, with a play beside them, under no heading. Repeat the headings "
        "above each block of turns."
    ),
    "turn-number": _("Turn {recorded} follows turn {previous}."),
    "unclosed-variation": _(
        "A variation opens here with ( and is never closed, or is past the limit of {depth} "
        "levels or {lines} lines."
    ),
    "not-a-variation": _(
        "“{recorded}” is not a variation. A variation begins with another way to play the turn "
        "above it, such as “(3. Black 2-1: 1-4)”."
    ),
    "variation-number": _(
        "A variation replaces the turn above it, which is turn {expected} and not {recorded}."
    ),
    "unknown-word": _(
        "“{recorded}” is not among the words that can tell a play. Write each move as from-to, "
        "such as 1-7, and the book’s words as a comment."
    ),
    "unreadable-phrase": _(
        "“{recorded}” does not tell a play. Write each move as from-to, such as 1-7."
    ),
    # Tags
    "unknown-kind": _(
        "“{recorded}” is not a kind of record, so this is a game. The kinds are: {expected}."
    ),
    "needs-kind": _('The {tag} tag acts only beside a known Kind, such as [Kind "{expected}"].'),
    "tag-as-text": _(
        "“{recorded}” is not what the {tag} tag is for, so it is kept as plain text and has no "
        "effect on the game."
    ),
    "position-numbering": _(
        "A Position is always read from 1 to 24, and not in the {numbering} numbering. For the "
        "book’s own numbers, use a Diagram tag beside a Kind."
    ),
    "two-starts": _("The Position and the Diagram give different starts. Keep one."),
    "side-unknown": _("The Diagram does not give {side}’s checkers, so {side} cannot play."),
    "chances-form": _(
        "“{recorded}” is not a claim. Write one like “hit 20; fill 11”, out of 36, with: "
        "{expected}."
    ),
    "claim-differs": _(
        "The book gives {recorded} chances out of 36 for “{claim}”, but the laws give {expected}."
    ),
    "claim-unchecked": _(
        "The chances for “{claim}” depend on the side that the book does not give, and were not "
        "checked."
    ),
    "final-form": _("“{recorded}” is not a final score. Write White’s trous, then Black’s: 12-7."),
    "final-differs": _("The Final tag says {recorded}, but the turns give {expected}."),
    "result-with-turns": _(
        "The Kind tag says that only the result is known, but the record has turns. It is read "
        "as a game."
    ),
    "result-untold": _("A record of a result needs a Final tag, such as 12-7, or a Result."),
    "tag-choice": _("The {tag} tag cannot be “{recorded}”. It takes: {expected}."),
    "tag-twice": _("The {tag} tag is given twice, as “{expected}” and “{recorded}”. Keep one."),
    "tag-repeated": _(
        "The {tag} tag is given more than once. It is “{recorded}”, and the rest is kept as "
        "comments."
    ),
    "date-unread": _("The date “{recorded}” was not understood. It is kept as text."),
    "date-ambiguous": _(
        "The date “{recorded}” is ambiguous: day and month could be in either order. "
        "The text and the year {year} are kept."
    ),
    "date-century": _("The date “{recorded}” does not give its century. It is read as {year}."),
    "date-impossible": _(
        "The date “{recorded}” is impossible: there is no such day. It is kept as text."
    ),
    "position-form": _(
        "“{recorded}” is not a position. Write point:count for White, a slash, then for Black, "
        "as in 1:13 12:2 / 1:15."
    ),
    "position-point": _("The position names point {recorded}, but the points are 1 to 24."),
    "position-repeat": _("The position gives point {recorded} twice for {side}."),
    "position-count": _("The position gives {side} {recorded} checkers, but a side has 15."),
    "position-shared": _(
        "White’s {white} and Black’s {black} are the same point, which cannot hold both colours."
    ),
    "position-lone-coin": _(
        "{side} has one checker on the corner, which is only ever held by two or more."
    ),
    "position-their-coin": _(
        "{side} has a checker on 13, the opponent’s corner, where none may stop."
    ),
    "position-empty": _("{side} has no checker left, so the relevé is already over."),
    "score-form": _(
        "“{recorded}” is not a score. Write trous/points for White, then Black: 2/10 4/0."
    ),
    "score-points": _("The score {recorded} is impossible: twelve points make a trou."),
    "score-won": _("At {recorded} the game is already over: twelve trous win it."),
    "score-bredouille": _(
        "The score {recorded} is impossible: only one side can be bredouille, and it must have "
        "points."
    ),
    # Moving
    "no-checker": _("You have no checker on {point} to move."),
    "occupied": _(
        "An opposing checker stands on {point}, and a checker never stops on such a point."
    ),
    "rest-occupied": _("An opposing checker stands on {point}, so a checker cannot rest there."),
    "backwards": _("{recorded_play} does not go forward, and checkers only move forward."),
    "wrong-length": _(
        "{recorded_play} does not fit the dice {dice}: each die moves one checker "
        "by its number, or one checker plays both."
    ),
    "their-coin": _("A checker never stops on the opponent’s corner."),
    "forbidden-jan": _(
        "{point} is in the opponent’s {jan}, where you may not stop while it can still be filled."
    ),
    "no-resting-point": _(
        "The checker from {point} cannot play both dice: the opponent is on {points}, "
        "and it needs an open point to rest on."
    ),
    "not-home": _(
        "You may bear off only when all your checkers are in the jan de retour, "
        "and one is still on {point}."
    ),
    "not-rearmost": _("A larger number bears off only the rearmost checker, which is on {point}."),
    "puissance-coin-held": _(
        "The corner is taken par puissance only while both corners are empty."
    ),
    "puissance-direct": _(
        "The dice can take your corner directly, so it may not be taken par puissance."
    ),
    "lone-on-coin": _(
        "{recorded_play} leaves one checker on your corner, which is taken and left by two at once."
    ),
    "not-playable": _(
        "{recorded_play} cannot be played with {dice} in either order. The laws allow "
        "{expected_play}."
    ),
    # Duties
    "must-play-both": _(
        "{expected_play} would play both dice, and both must be played if they can be."
    ),
    "must-play-higher": _(
        "{expected_play} would play the higher die, which is compulsory when only one can be "
        "played."
    ),
    "must-play-one": _("{expected_play} can be played, and a die that can be played must be."),
    "fewest-larger-numbers": _(
        "{expected_play} would bear off with fewer larger numbers, as sortie-2013 requires."
    ),
    "must-bear-off-last": _(
        "{expected_play} would bear off your last checker, which is compulsory."
    ),
    "must-fill": _("{expected_play} would fill your {jan}, and filling is compulsory."),
    "must-conserve": _("{expected_play} would conserve your {jan}, and conserving is compulsory."),
    "must-pile": _("{expected_play} would make the pile de misère, which is then compulsory."),
    "needless-fausse-case": _("The turn is called a fausse case, but its play breaks no law."),
    "ambiguous-play": _("“{recorded}” fits several legal plays: {plays}."),
    "no-play-fits": _("No legal play of {dice} fits “{recorded}”."),
    # The order of play
    "missing-play": _("The source omits the play of {dice}, and the game cannot go on without it."),
    "wrong-side": _(
        "{recorded_side} throws, but the sides alternate and it is {expected_side}’s turn."
    ),
    "throws-again": _(
        "{recorded_side} throws, but {expected_side} ended the last relevé and so throws again."
    ),
    "cannot-leave": _(
        "You may leave only when your own throw completes a trou, and you have {points_held} "
        "points."
    ),
    "after-end": _("The game has ended, and no turn can follow."),
    # The evaluator
    "no-advice-ecrire": _(
        "The evaluator judges only the ordinary game to twelve trous, and not the partie à écrire."
    ),
    "no-advice-unknown": _("The evaluator needs both sides, and the book does not give {side}’s."),
    # Marking
    "marked-too-few": _(
        "{side} marked {recorded} for a throw worth {expected} points. Points not marked are lost."
    ),
    "marked-too-many": _("{side} marked {recorded} for a throw worth only {expected} points."),
    "gift-marked-too-few": _(
        "{side} marked {recorded} of the {expected} points that the opponent’s throw gave. Points "
        "not marked are lost."
    ),
    "gift-marked-too-many": _(
        "{side} marked {recorded}, but the opponent’s throw gave only {expected} points."
    ),
    "gift-after-leaving": _(
        "{side} marked {recorded}, but the opponent left on this throw, and then the throw gives "
        "no points."
    ),
    "ecole-after-leaving": _(
        "{side} took an école of {recorded} points, but nothing may be marked once the thrower "
        "has left."
    ),
    "ecole-amount": _(
        "{side} took {recorded} for an école worth {expected} points. An école is the difference "
        "between the points marked and those due."
    ),
    "ecole-unfounded": _(
        "{side} took an école of {recorded} points, but the opponent had marked rightly."
    ),
    "marks-after-win": _(
        "The game was won before {side} could mark, so those points are not made."
    ),
    "wrong-trous": _(
        "{side} took the wrong number of trous: {recorded} instead of {expected}. Twelve points "
        "make one trou, or two when they are won bredouille."
    ),
    "score-differs": _(
        "The source gives the score as {recorded}, but the marks make it {expected}."
    ),
    "result-differs": _("The Result tag says {recorded}, but the turns give {expected}."),
    "result-unfinished": _(
        "The Result tag says {recorded}, but the game is unfinished. "
        "Add a Termination tag, such as “resigned”, or write *."
    ),
}

# The laws that say "you" above, as a spectator reads them.
ABOUT_A_PLAYER = {
    "no-checker": _("{player} has no checker on {point} to move."),
    "forbidden-jan": _(
        "{point} is in the opponent’s {jan}. {player} may not stop there while the opponent can "
        "still fill it."
    ),
    "not-home": _(
        "{player} still has a checker on {point}, and may bear off only when all the checkers "
        "are in the jan de retour."
    ),
    "puissance-direct": _(
        "{player} can take the corner directly with these dice, and so may not take it par "
        "puissance."
    ),
    "lone-on-coin": _(
        "{recorded_play} leaves {player} with one checker on the corner, which must be taken and "
        "left by two at once."
    ),
    "must-bear-off-last": _(
        "{player} could bear off the last checker with {expected_play}, and so had to."
    ),
    "must-fill": _(
        "{player} could fill the {jan} with {expected_play}, and a player who can fill must do so."
    ),
    "must-conserve": _(
        "{player} could keep the {jan} full with {expected_play}, and a player who can conserve "
        "must do so."
    ),
    "cannot-leave": _(
        "{player} may leave only after a throw that completes a trou, and has only {points_held} "
        "of the 12 points."
    ),
}
