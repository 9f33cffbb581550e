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
    "hit": _("hitting"),
    "false_hit": _("hitting falsely"),
    "corner_hit": _("hitting the rest corner"),
    "fill": _("filling a jan"),
    "fill_two_ways_or_more": _("filling in two ways or more"),
    "conserve": _("keeping a jan full"),
    "take_corner": _("taking the rest corner"),
    "and": _(" and "),
    "arose": _("The two scores first differ at turn {since}."),
    "arose-between": _(
        "The two scores first differ somewhere between turns {earliest} and {since}."
    ),
    "optional-jans": _(
        "The computer learnt to play without the optional jans, so its opinion is less sure here."
    ),
    "left-to-stand": _("The game went on from this play all the same."),
}

LAWS = {
    # Files
    "empty-file": _("Line 1: the file is empty, so it holds no game."),
    "no-game": _(
        "Line {line}: no game found. “{recorded}” is neither a tag nor a turn, and nor is any "
        "later line. A turn looks like “1. White 6-5: 1-7 1-6”."
    ),
    "damaged-text": _(
        "Line {line} or later: the file begins as {encoding} text but is damaged. Save it again as "
        "UTF-8."
    ),
    "unknown-encoding": _(
        "We cannot read the file’s characters: it is not in UTF-8, UTF-16 or Windows-1252, or it "
        "is damaged. Name its encoding, such as mac-roman, or save it as UTF-8."
    ),
    "line-too-long": _(
        "Line {line} is longer than the limit of {limit} characters. Split it into shorter lines."
    ),
    "too-many-turns": _("Line {line}: the game is longer than the limit of {limit} turns."),
    "game-too-long": _(
        "Line {line}: the game is longer than the limit of {lines} lines or {limit} characters."
    ),
    "other-format": _(
        "This is a {format} file, which cannot be read. Save it as plain text, CSV, .xlsx or .ods."
    ),
    "damaged-workbook": _(
        "The workbook is damaged and cannot be opened. Save it again from your spreadsheet."
    ),
    "workbook-too-big": _(
        "The workbook is larger than the limit of {limit} cells or {size} MB. Split it into "
        "smaller files."
    ),
    "no-columns": _(
        "Line {line}: we cannot tell what the columns hold. A score sheet needs a row of headings "
        "with “dice” and “play” (or “dés” and “jeu”). A sheet of results needs “White”, “Black” "
        "and “Score”. Rename the columns, or say what each one holds."
    ),
    "no-rows": _("Line {line}: the sheet has its headings, but no game under them."),
    "damaged-sheet": _(
        "Line {line}: a quotation mark in the score sheet is never closed. Close it, or remove it."
    ),
    "not-one-game": _(
        "A file that replaces a game must hold one game, but this one holds {count}."
    ),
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
        "limit of {limit} empty cells. Delete the cells that lie far from the table."
    ),
    "no-such-encoding": _("“{recorded}” is not an encoding. Try mac-roman, cp850 or cp1251."),
    "no-such-role": _(
        "“{recorded}” does not say what a column holds. Write the column and then its role, as in "
        "C=dice or Notes=comment. The roles are: {expected}."
    ),
    "no-such-choice": _("This option cannot be “{recorded}”. It can be, for example: {expected}."),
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
    "bye": _("A bye is not a game, so these rows were passed over: {recorded}."),
    "score-winner-first": _(
        "{winner} is named as the winner, so the higher figure of {recorded} goes to {winner}."
    ),
    "too-many-blocks": _(
        "Line {line}: the headings are repeated more than {limit} times, which is the limit."
    ),
    "blocks-unclear": _(
        "Line {line}: the dice and play headings occur twice in one row, so we cannot tell whether "
        "to read the turns across or down. Number the turns, or write White and Black above their "
        "columns."
    ),
    "rows-out-of-order": _(
        "Line {line}: the rows are not in the order of play. Sort them by game, then by turn."
    ),
    "column-varies": _(
        "We do not know what column {column}, “{recorded}”, holds. It is kept as comments, unless "
        "you say what it holds."
    ),
    # Results, beside those that the archive has
    "sent-other-score": _(
        "Line {row} was added as another game, although game {game} ({stored}) is the same "
        "meeting with another score. If the line corrects that game, undo this import and send "
        "the file again with --update (update=true in the API)."
    ),
    "sent-probable-correction": _(
        "Line {row} was added as another game, but it may be a correction of game {game} "
        "({stored}). If it is, undo this import and send the file again with --correct {game}."
    ),
    "sent-not-applied": _(
        "Line {row} differs from game {game} ({stored}), which was left as it is. To change that "
        "game, send the file again with --correct {game}."
    ),
    "sent-not-yours": _(
        "Line {row} differs from game {game} ({stored}), which was left as it is. Only the person "
        "who added that game, or an editor, can change it."
    ),
    "sent-short": _(
        "Line {row}: at {recorded}, nobody has the {expected} trous that end a game. It counts as "
        "finished. If it was not, undo this import and send the file again with --short unfinished."
    ),
    "sent-against-self": _(
        "Line {row}: “{white}” and “{black}” are the same player, so this game counts in no "
        "standings."
    ),
    # Lines
    "reader-failed": _(
        "We failed to read this game, through a fault of our own. Its text is kept as it was sent."
    ),
    "chess": _("“{recorded}” is a move of chess. This is not a trictrac record."),
    "turn-too-long": _(
        "Without its comments, the turn is longer than the limit of {limit} characters. Comments "
        "go between {{ and }}."
    ),
    "opening-prose": _(
        "“{recorded}” stands above the first turn and gives no play, so it is kept as a comment."
    ),
    "closing-prose": _("“{recorded}” is kept as a comment on the last turn."),
    "nul": _(
        "This line holds an invisible NUL character, shown here as ␀. The file may be damaged."
    ),
    "unclosed-comment": _("A comment opens here with {{ and is never closed with }}."),
    "not-a-turn": _(
        "“{recorded}” is not a turn. A turn looks like “1. White 6-5: 1-7 1-6”. Comments go "
        "between {{ and }}."
    ),
    "tag-form": _('“{recorded}” is not a tag. A tag looks like [White "Damon"].'),
    "bare-tag": _('“{recorded}” is kept as a comment. A tag looks like [White "Damon"].'),
    "no-dice": _("“{recorded}” gives no dice. A turn looks like “1. White 6-5: 1-7 1-6”."),
    "not-dice": _("{recorded} is not a throw: there are two dice, and each shows 1 to 6."),
    "unknown-side": _(
        "“{recorded}” is not White, Black or the name of one of this game’s players."
    ),
    "no-play": _(
        "No play follows the dice. Write the moves, such as 1-7 1-6. Or write “none” if no die can "
        "be played, “leaves” if the player leaves, “end” if the record stops here, or “?” if the "
        "source omits the play."
    ),
    "unreadable-play": _(
        "“{recorded}” is not a play. Write where each checker starts and ends, such as 1-7, or "
        "write “none”, “leaves”, “end” or “?”. Comments go between {{ and }}."
    ),
    "no-such-point": _(
        "There is no point “{recorded}” in the numbering “{numbering}”. Correct the point, or "
        "choose another numbering."
    ),
    "unreadable-clause": _(
        "We cannot read “{recorded}” after the play. These are the forms that may follow a play: "
        "“marks 4”, “gives 2”, “ecole White 4”, “trous Black 2”, “fausse-case” and “score 2/10 "
        "4/0”. Comments go between {{ and }}."
    ),
    "repeated-clause": _(
        "“{recorded}” gives a detail that this turn has already given. Keep only one of the two."
    ),
    "spreadsheet-date": _(
        "The spreadsheet turned cell {cell} into the date {recorded}, and we cannot tell what you "
        "had typed. Format the column as text and type the cell again."
    ),
    "score-as-date": _(
        "The spreadsheet turned the score in cell {cell} into the date {recorded}, and we cannot "
        "tell which figure came first. Format the column as text and type the score again."
    ),
    "spreadsheet-time": _(
        "The spreadsheet turned cell {cell} into the time {recorded}, and we cannot tell what you "
        "had typed. Format the column as text and type the cell again."
    ),
    "cell-error": _("Cell {cell} holds the spreadsheet error {recorded}. Type its value instead."),
    "cell-formula": _(
        "Cell {cell} holds a formula that was saved without its result. Open the file in a "
        "spreadsheet and save it again, or type the value."
    ),
    "cell-dice": _(
        "Cell {cell} should hold two dice, such as 65 or 6-5, but it holds “{recorded}”."
    ),
    "headings-again": _(
        "The headings are repeated at cell {cell}, and we cannot tell whether a new game begins "
        "there. Number the turns, or leave an empty row between games."
    ),
    "no-headings": _(
        "Cell {cell} holds dice, with a play beside them, but has no heading above it. Repeat the "
        "headings above each block of turns."
    ),
    "turn-number": _(
        "Turn {recorded} follows turn {previous}. Check whether a turn is missing or misnumbered."
    ),
    "unclosed-variation": _(
        "A variation opens here with ( and is never closed with ), or it passes the limit of "
        "{lines} lines or of {depth} variations inside one another."
    ),
    "not-a-variation": _(
        "“{recorded}” is not a variation. A variation begins with another way to play the turn "
        "above it, such as “(3. Black 2-1: 1-4)”."
    ),
    "variation-number": _(
        "A variation replaces the turn above it, so it must begin with turn {expected}, not "
        "{recorded}."
    ),
    "unknown-word": _(
        "We do not understand the word “{recorded}” in this play. Write where each checker starts "
        "and ends, such as 1-7, and keep the book’s words as a comment."
    ),
    "unreadable-phrase": _(
        "We cannot make a play out of “{recorded}”. Write where each checker starts and ends, such "
        "as 1-7."
    ),
    # Tags
    "unknown-kind": _(
        "“{recorded}” is not a kind of record, so this is read as a game. The kinds are: "
        "{expected}."
    ),
    "needs-kind": _(
        "The {tag} tag has no effect until the record says what kind it is. Add a line such as "
        '[Kind "{expected}"].'
    ),
    "tag-as-text": _(
        "“{recorded}” is not a value that the {tag} tag takes, so it is kept as plain text and has "
        "no effect on the game."
    ),
    "position-numbering": _(
        "The Position tag always numbers the points from 1 to 24, even with the numbering "
        "“{numbering}”. To use the book’s own numbers, write a Diagram tag and a Kind tag instead."
    ),
    "two-starts": _(
        "The Position tag and the Diagram tag give different starting positions. Keep only one of "
        "them."
    ),
    "side-unknown": _("The diagram does not give {side}’s checkers, so {side} cannot play."),
    "chances-form": _(
        "“{recorded}” is not a count of chances. For example, “hit 20; fill 11” means that 20 of "
        "the 36 throws hit and 11 fill. You can count: {expected}."
    ),
    "claim-differs": _(
        "The book counts {recorded} of the 36 throws for “{claim}”, but the rules give {expected}."
    ),
    "claim-unchecked": _(
        "We could not check the chances for “{claim}”, because the book gives the checkers of one "
        "side only."
    ),
    "final-form": _("“{recorded}” is not a final score. Write White’s trous, then Black’s: 12-7."),
    "final-differs": _("The final score is recorded as {recorded}, but the turns give {expected}."),
    "result-with-turns": _(
        "The Kind tag says that only the result is known, but the record has turns. It is read "
        "as a game."
    ),
    "result-untold": _(
        'This result gives neither a final score nor a winner. Add a line such as [Final "12-7"] '
        'or [Result "White"].'
    ),
    "tag-choice": _("The {tag} tag cannot be “{recorded}”. It can be: {expected}."),
    "tag-twice": _("The {tag} tag is given twice, as “{expected}” and “{recorded}”. Keep one."),
    "tag-repeated": _(
        "The {tag} tag is given more than once. We use “{recorded}”, and keep the rest as comments."
    ),
    "date-unread": _("The date “{recorded}” was not understood. It is kept as text."),
    "date-ambiguous": _(
        "The date “{recorded}” is ambiguous: day and month could be in either order. We keep its "
        "text, and date the game by the year {year} alone."
    ),
    "date-century": _("The date “{recorded}” does not give its century. It is read as {year}."),
    "date-impossible": _(
        "The date “{recorded}” is impossible: there is no such day. It is kept as text."
    ),
    "position-form": _(
        "“{recorded}” is not a position. Write White’s checkers, a slash, then Black’s, as in 1:13 "
        "12:2 / 1:15. Here 12:2 means 2 checkers on point 12."
    ),
    "position-point": _("The position names point {recorded}, but the points are 1 to 24."),
    "position-repeat": _("The position gives point {recorded} twice for {side}."),
    "position-count": _("The position gives {side} {recorded} checkers, but a side has 15."),
    "position-shared": _(
        "White’s point {white} and Black’s point {black} are the same point, and it cannot hold "
        "both colours."
    ),
    "position-lone-coin": _(
        "{side} has only one checker on the rest corner (coin). A corner holds two checkers or "
        "more, or none."
    ),
    "position-their-coin": _(
        "{side} has a checker on point 13. That is the opponent’s rest corner (coin), where no "
        "checker may stop."
    ),
    "position-empty": _("{side} has no checker left, so the relevé is already over."),
    "score-form": _(
        "“{recorded}” is not a score. Write trous/points for White, then Black: 2/10 4/0."
    ),
    "score-points": _(
        "The score {recorded} is impossible: twelve points make a trou, so a player has 11 at most."
    ),
    "score-won": _("At {recorded} the game is already over, because a player has twelve trous."),
    "score-bredouille": _(
        "The score {recorded} is impossible: only one side can be bredouille, and it must have "
        "points."
    ),
    # Moving
    "no-checker": _("You have no checker on {point} to move."),
    "occupied": _("An opposing checker stands on {point}, so no checker may stop there."),
    "rest-occupied": _(
        "An opposing checker stands on {point}, so a checker that plays both dice cannot pass by "
        "way of that point."
    ),
    "backwards": _("{recorded_play} does not go forward, and checkers only move forward."),
    "wrong-length": _(
        "{recorded_play} does not fit the dice {dice}. Each die moves one checker by its number, "
        "or one checker plays both dice."
    ),
    "their-coin": _("A checker never stops on the opponent’s rest corner (coin)."),
    "forbidden-jan": _(
        "{point} is in the opponent’s {jan}. You may not stop there while the opponent can still "
        "fill it."
    ),
    "no-resting-point": _(
        "The checker from {point} cannot play both dice. It needs an open point on the way, and "
        "the opponent is on {points}."
    ),
    "not-home": _(
        "You may bear off only when all your checkers are in the jan de retour, "
        "and one is still on {point}."
    ),
    "not-rearmost": _(
        "A die that is larger than needed may bear off only the checker that is furthest back, "
        "which is on {point}."
    ),
    "puissance-coin-held": _(
        "The rest corner (coin) may be taken par puissance only while both corners are empty."
    ),
    "puissance-direct": _(
        "These dice can take your rest corner (coin) directly, so you may not take it par "
        "puissance."
    ),
    "lone-on-coin": _(
        "{recorded_play} leaves one checker alone on your rest corner (coin). Two checkers must "
        "take it together, and the last two must leave it together."
    ),
    "not-playable": _(
        "{recorded_play} cannot be played with {dice}, whichever die is played first. The rules "
        "allow {expected_play}."
    ),
    # Duties
    "must-play-both": _(
        "Both dice must be played when they can be, and {expected_play} would play both."
    ),
    "must-play-higher": _(
        "When either die can be played but not both, the higher must be played. {expected_play} "
        "would play it."
    ),
    "must-play-one": _("A die that can be played must be played, and {expected_play} is possible."),
    "fewest-larger-numbers": _(
        "By the rules of 2013, one die may not be played so that the other becomes larger than "
        "needed to bear off. {expected_play} would avoid that."
    ),
    "must-bear-off-last": _(
        "You can bear off your last checker with {expected_play}, and so you must."
    ),
    "must-fill": _(
        "You can fill your {jan} with {expected_play}, and a player who can fill must do so."
    ),
    "must-conserve": _(
        "You can keep your {jan} full with {expected_play}, and a player who can conserve must do "
        "so."
    ),
    "must-pile": _(
        "{expected_play} would make the pile de misère, and a player who can make it must do so."
    ),
    "needless-fausse-case": _("The record calls this play a fausse case, but it breaks no rule."),
    "ambiguous-play": _(
        "“{recorded}” fits several legal plays: {plays}. Write the one that was played."
    ),
    "no-play-fits": _("No legal play of {dice} fits “{recorded}”."),
    # The order of play
    "missing-play": _("The source omits the play of {dice}, and the game cannot go on without it."),
    "wrong-side": _(
        "The record gives this throw to {recorded_side}, but it is {expected_side}’s turn."
    ),
    "throws-again": _(
        "The record gives this throw to {recorded_side}, but {expected_side} ended the last relevé "
        "and so throws again."
    ),
    "cannot-leave": _(
        "You may leave only when your own throw completes a trou, and you have only {points_held} "
        "of the 12 points."
    ),
    "after-end": _("The game has ended, and no turn can follow."),
    # The computer's opinion
    "no-advice-ecrire": _(
        "The computer judges only the ordinary game to twelve trous, and not the partie à écrire."
    ),
    "no-advice-unknown": _(
        "The computer needs the checkers of both sides, and the book does not give {side}’s."
    ),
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
        "{side} marked {recorded} for the opponent’s throw. But the opponent chose to leave, so "
        "that throw gives no points."
    ),
    "ecole-after-leaving": _(
        "{side} took an école of {recorded} points, but no points may be marked once the thrower "
        "has chosen to leave."
    ),
    "ecole-amount": _(
        "{side} took {recorded} for an école worth {expected} points. An école is the difference "
        "between the points marked and those due."
    ),
    "ecole-unfounded": _(
        "{side} took an école of {recorded} points, but the opponent had marked correctly."
    ),
    "marks-after-win": _(
        "The game was won before {side} could mark, so those points do not count."
    ),
    "wrong-trous": _(
        "{side} took the wrong number of trous: {recorded} instead of {expected}. Twelve points "
        "make one trou, or two when they are won bredouille."
    ),
    "score-differs": _(
        "The source gives the score as {recorded}, but the points marked add up to {expected}. "
        "Each side’s score is written trous/points, with White’s first."
    ),
    "result-differs": _("The result is recorded as “{recorded}”, but the turns give “{expected}”."),
    "result-unfinished": _(
        "The result is recorded as “{recorded}”, but the game is unfinished. Say why it stopped, "
        'with a line such as [Termination "resigned"], or write * as the result.'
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
        "{player} can take the rest corner (coin) directly with these dice, and so may not take it "
        "par puissance."
    ),
    "lone-on-coin": _(
        "{recorded_play} leaves {player} with one checker alone on the rest corner (coin). Two "
        "checkers must take it together, and the last two must leave it together."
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
