"""The items that a new site starts with, and the drawings that items can use."""

from pathlib import Path
from typing import Any

from django.apps import apps as installed_apps
from django.db import DEFAULT_DB_ALIAS

from shop.models import Slot

STATIC_DIR = Path(__file__).parent / "static"

# Key, price, and the name in English, Spanish and French. Titles fit a player of any gender.
STARTING_ITEMS = {
    Slot.AVATAR: [
        ("fox", 100, "Fox", "Zorro", "Renard"),
        ("cat", 100, "Black cat", "Gato negro", "Chat noir"),
        ("panda", 150, "Panda", "Panda", "Panda"),
        ("robot", 200, "Robot", "Robot", "Robot"),
        ("axolotl", 300, "Axolotl", "Ajolote", "Axolotl"),
        ("astronaut", 400, "Astronaut", "Astronauta", "Astronaute"),
        ("owl", 600, "Graduate owl", "Búho graduado", "Hibou diplômé"),
        ("dragon", 1500, "Dragon", "Dragón", "Dragon"),
    ],
    Slot.FRAME: [
        ("lifebuoy", 150, "Lifebuoy", "Salvavidas", "Bouée"),
        ("daisies", 250, "Daisy chain", "Margaritas", "Pâquerettes"),
        ("neon", 500, "Neon", "Neón", "Néon"),
        ("laurel", 900, "Laurels", "Laureles", "Lauriers"),
        ("jewels", 2500, "Crown jewels", "Joyas de la corona", "Joyaux de la couronne"),
    ],
    Slot.CARD_BACK: [
        ("azulejo", 150, "Blue tiles", "Azulejos", "Azulejos"),
        ("circuit", 250, "Circuit board", "Placa base", "Circuit imprimé"),
        ("waves", 350, "Sunrise at sea", "Amanecer en el mar", "Aube en mer"),
        ("sunset", 600, "Arcade sunset", "Atardecer arcade", "Crépuscule d’arcade"),
        ("observatory", 1200, "Observatory", "Observatorio", "Observatoire"),
    ],
    Slot.FELT: [
        ("blackboard", 200, "Blackboard", "Pizarra", "Tableau noir"),
        ("lagoon", 350, "Lagoon", "Laguna", "Lagon"),
        ("night", 600, "Starry night", "Noche estrellada", "Nuit étoilée"),
        ("velvet", 1200, "Red velvet", "Terciopelo rojo", "Velours rouge"),
    ],
    Slot.PAWN: [
        ("cactus", 100, "Cactus", "Cactus", "Cactus"),
        ("flask", 150, "Flask", "Matraz", "Fiole"),
        ("penguin", 250, "Penguin", "Pingüino", "Manchot"),
        ("lighthouse", 350, "Lighthouse", "Faro", "Phare"),
        ("rocket", 500, "Rocket", "Cohete", "Fusée"),
        ("knight", 1800, "Golden knight", "Caballo de oro", "Cavalier d’or"),
    ],
    Slot.TITLE: [
        ("back-row", 50, "From the back row", "De la última fila", "Du dernier rang"),
        ("night-owl", 100, "Night owl", "Ave nocturna", "Oiseau de nuit"),
        ("bookworm", 200, "Bookworm", "Ratón de biblioteca", "Rat de bibliothèque"),
        ("bull-magnet", 300, "Bull magnet", "Imán de bueyes", "Aimant à bœufs"),
        ("mastermind", 800, "Mastermind", "Mente maestra", "Grand cerveau"),
        ("legend", 3000, "Campus legend", "Leyenda del campus", "Légende du campus"),
    ],
}


# Won, and not on sale. From the first place to the third.
TROPHIES = [
    ("gold-cup", 0, "Gold cup", "Copa de oro", "Coupe d’or"),
    ("silver-cup", 0, "Silver cup", "Copa de plata", "Coupe d’argent"),
    ("bronze-cup", 0, "Bronze cup", "Copa de bronce", "Coupe de bronze"),
]


def trophy_key(place: int) -> str:
    return f"{Slot.FRAME}/{TROPHIES[place - 1][0]}"


def drawings(slot: str) -> list[str]:
    files = (STATIC_DIR / "shop" / "art" / slot).glob("*.svg")
    return sorted(file.relative_to(STATIC_DIR).as_posix() for file in files)


def add_starting_items(
    *, apps: Any = installed_apps, using: str = DEFAULT_DB_ALIAS, **_: Any
) -> None:
    """Adds those that are missing, and leaves an admin's changes alone."""
    try:
        item = apps.get_model("shop", "Item")
    except LookupError:  # Only other apps have been migrated.
        return
    present = set(item.objects.using(using).values_list("key", flat=True))
    item.objects.using(using).bulk_create(
        item(
            key=f"{slot}/{key}",
            slot=slot,
            price=price,
            on_sale=items is not TROPHIES,
            name_en=english,
            name_es=spanish,
            name_fr=french,
            drawing="" if slot == Slot.TITLE else f"shop/art/{slot}/{key}.svg",
        )
        for slot, items in [*STARTING_ITEMS.items(), (Slot.FRAME, TROPHIES)]
        for key, price, english, spanish, french in items
        if f"{slot}/{key}" not in present
    )
