from tournament.messages import Message


def as_told(reason: str) -> Message | str:
    return reason
