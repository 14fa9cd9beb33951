"""Times as they are shown: by this computer's clock, and with its zone."""

from datetime import datetime


def zone(moment: datetime) -> str:
    """`UTC+03:30`. A zone's own name may be ambiguous, and on Windows runs to several words."""
    offset = f"{moment.astimezone():%z}"
    return "UTC" if offset == "+0000" else f"UTC{offset[:3]}:{offset[3:5]}"


def local_time(moment: datetime) -> str:
    """`2026-03-01 18:45:00 UTC+03:30`, which can be typed back as a moment."""
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S} {zone(moment)}"
