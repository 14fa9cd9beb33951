"""The words in exported files. Imports know their translations, so an export reads back."""

from collections.abc import Iterable

from tournament.messages import Label, Reader

HEADINGS = {
    label.text: label
    for label in (
        Label("heading in a file", "rank"),
        Label("heading in a file", "player"),
        Label("heading in a file", "name"),
        Label("heading in a file", "first name"),
        Label("heading in a file", "last name"),
        Label("heading in a file", "club"),
        Label("heading in a file", "rating"),
        Label("heading in a file", "played"),
        Label("heading in a file", "won"),
        Label("heading in a file", "drawn"),
        Label("heading in a file", "lost"),
        Label("heading in a file", "byes"),
        Label("heading in a file", "points"),
        Label("heading in a file", "guesses"),
        Label("heading in a file", "guesses_against"),
        Label("heading in a file", "group"),
        Label("heading in a file", "category"),
        Label("heading in a file", "born"),
        Label("heading in a file", "label"),
        Label("heading in a file", "id"),
        Label("heading in a file", "adjustment"),
        Label("heading in a file", "decided"),
        Label("heading in a file", "disqualified"),
        Label("heading in a file", "playoff_won"),
        Label("heading in a file", "playoff_lost"),
        Label("heading in a file", "average_fair_score"),
        Label("heading in a file", "match"),
        Label("heading in a file", "round"),
        Label("heading in a file", "opponent"),
        Label("heading in a file", "opponent_guesses"),
        Label("heading in a file", "game"),
        Label("heading in a file", "codemaker"),
        Label("heading in a file", "codebreaker"),
        Label("heading in a file", "code"),
        Label("heading in a file", "guess"),
        Label("heading in a file", "black"),
        Label("heading in a file", "white"),
        Label("heading in a file", "feedback"),
        Label("heading in a file", "as given"),
        Label("heading in a file", "reported score"),
        Label("heading in a file", "out of time"),
        Label("heading in a file", "forfeited by"),
        Label("heading in a file", "dropped"),
    )
}
YES = Label("cell in a file", "yes")


def headings(columns: Iterable[str], reader: Reader) -> list[str]:
    return [reader.say(HEADINGS[column]) for column in columns]
