"""`festival` and `season`: setting them up, and starting a festival's sections."""

from ..groups import festival, season
from ..parameters import Best, Festival, Name, Places, Season, argument, arguments, texts

festival.offer(
    "create SLUG",
    "festivals.create",
    "Create a festival. A club scores its --best N players, and by default 3.",
    example='create spring --name "Spring Day" --date 2027-03-14',
    slug=Festival,
    best=Best,
    places=Places,
)
festival.offer(
    "amend {slug}",
    "festivals.amend",
    "Change what `create` was given, or the prizes of every section. An empty text clears it.",
)
festival.offer(
    "add {slug} TOURNAMENT",
    "festivals.add",
    "Make a tournament a section, or change the categories that a section takes.",
    example="add spring u8 --category U7 --category U8",
    categories=texts("TEXT", "An age group that it takes. May be repeated.", "--category"),
)
festival.offer(
    "add-sections {slug} CATEGORY...",
    "festivals.add_sections",
    "Create a section for each age group, by default with the settings of the last one.",
    example="add-sections spring U12 U14 --format swiss",
    categories=arguments("CATEGORY...", "The age groups."),
)
festival.offer(
    "move {slug} NAME SECTION",
    "festivals.move",
    "Move a player to another section. One who is in a draw withdraws from it.",
    example="move spring Ada u10",
    player=Name,
    section=argument("SECTION", "Where they are to play."),
)
festival.offer(
    "start {slug}",
    "festivals.start",
    "Start the sections, with tables numbered across the hall.",
    example="start spring --checked-in",
    sections=arguments("[SECTION]...", "By default, all."),
)

season.offer(
    "create SLUG",
    "seasons.create",
    "Create a season. A player scores their --best N tournaments, and by default all.",
    example="create club --best 6",
    slug=Season,
    best=Best,
    places=Places,
)
season.offer(
    "amend {slug}",
    "seasons.amend",
    "Change a season's name, or how its table is made.",
    best=Best,
    places=Places,
)
season.offer(
    "add {slug} TOURNAMENT...",
    "seasons.add",
    "Add tournaments. Each counts once it is finished.",
    example="add club jan feb",
)

for group, of in (festival, "festivals"), (season, "seasons"):
    group.offer(
        "remove {slug} TOURNAMENT", f"{of}.remove", "Take a tournament out. It is left as it is."
    )
    group.offer(
        "cancel {slug}",
        f"{of}.cancel",
        "Take it out of the lists. A festival's sections go with it; a season's tournaments stay.",
    )
    group.offer("reopen {slug}", f"{of}.reopen", "Undo `cancel`.")
    group.offer("list", f"{of}.all", "List them.", draws=f"series:{of}")
    group.offer(
        "show {slug}",
        f"{of}.show",
        "Show its tournaments, and what each is waiting for.",
        draws="series:overview",
    )
