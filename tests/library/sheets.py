"""One character, as each tool and each version of it would export her."""

import base64

SKILLS = {"Burglary": 4, "Stealth": 3, "Crafts": 2, "Rapport": 1, "Shoot": 0, "Fight": -1}
ASPECTS = ("Dr. K. says hi!", "Smoke & Mirrors")
STUNT, STUNT_TEXT = "Back Door", "+2 when x < 3.\nOnce per scene."
STUNT_HTML = "<p>+2 when <b>x</b> &lt; 3.</p><p>Once per&nbsp;scene.<br></p>"
ASPECTS_HTML = ("Dr. K. says hi!<br>", "<i>Smoke &amp; Mirrors</i>", "")
CONSEQUENCE = "Sprained Wrist"


def fari_lists(version):
    box = False if version == 1 else {"label": "1", "checked": False}
    return {
        "fariType": "character",
        "version": version,
        "name": "Zoë",
        "aspects": [{"name": "Aspect", "value": aspect} for aspect in ASPECTS_HTML],
        "skills": [{"name": name, "value": str(rank or "")} for name, rank in SKILLS.items()],
        "stunts": [{"name": STUNT, "value": STUNT_HTML}, {"name": "Stunt #2", "value": ""}],
        "stressTracks": [{"name": "Physical", "value": [box, box]}],
        "consequences": [{"name": "Mild", "value": CONSEQUENCE}, {"name": "Severe", "value": ""}],
        "refresh": 2,
        "fatePoints": 5,
    }


def block(kind, label, value, **meta):
    return {"type": kind, "label": label, "value": value, "meta": meta}


def section(label, *blocks):
    return {"label": label, "blocks": list(blocks)}


def skill_blocks(skills):
    return [block("Skill", name, str(n or ""), commands=["4dF"]) for name, n in skills.items()]


def fari_sections(labels=("Aspects", "Stunts &amp; Extras", "Consequences"), skills=None):
    aspects, stunts, consequences = labels
    return [
        section(aspects, *(block("Text", "Slot", aspect) for aspect in ASPECTS_HTML)),
        section(stunts, block("Text", STUNT, STUNT_HTML), block("Text", "Stunt #2", "")),
        section(consequences, block("Text", "Mild", CONSEQUENCE, checked=True)),
        section("Skills", *(skills or skill_blocks(SKILLS))),
        section("Points", block("PointCounter", "Points", "5", isMainPointCounter=True, max="2")),
        section("Stress", block("SlotTracker", "Physical", [{"label": "1"}, {"label": "2"}])),
        section("Credits", block("Link", "Rules", "https://example.com/")),
    ]


def fari(version, sections=None, name="Zoë"):
    sections = sections or fari_sections()
    left, right = sections[:2], sections[2:]
    page = {
        3: {"sections": sections},
        4: {"sections": {"left": left, "right": right}},
    }.get(version, {"rows": [{"columns": [{"sections": left}, {"sections": right}]}]})
    return {"fariType": "character", "version": version, "name": name, "pages": [page]}


def official(holder="system", keyed=True):
    def collection(records):
        keys = (base64.b64encode(r["name"].encode()).decode().rstrip("=") for r in records)
        return dict(zip(keys, records, strict=True)) if keyed else records

    tracks = [
        {"name": "Physical", "enabled": True, "box_values": [False, False], "aspect": "No"},
        {"name": "Mild", "enabled": True, "aspect": {"name": CONSEQUENCE, "when_marked": True}},
        {"name": "Severe", "enabled": True, "aspect": {"name": "", "when_marked": True}},
        {"name": "Magic", "enabled": False, "box_values": [False]},
    ]
    skills = [{"name": name, **({"rank": n} if n else {})} for name, n in SKILLS.items()]
    aspects = [{"name": f"Slot {n}", "value": text} for n, text in enumerate((*ASPECTS, ""))]
    return {
        "name": "Zoë",
        "type": "fate-core-official" if keyed else "ModularFate",
        "items": [],
        holder: {
            "details": {"fatePoints": {"current": 5, "refresh": "2"}},
            "skills": collection(skills),
            "aspects": collection(aspects),
            "stunts": collection([{"name": STUNT, "description": STUNT_HTML}]),
            "tracks": collection(tracks),
        },
    }


def fatex(holder="system"):
    def item(kind, name, **fields):
        return {"type": kind, "name": name, holder: fields}

    return {
        "name": "Zoë",
        "type": "character",
        holder: {"fatepoints": {"current": 5, "refresh": 2}},
        "items": [
            *(item("skill", name, rank=rank) for name, rank in SKILLS.items()),
            *(item("aspect", "Empty Aspect", value=aspect) for aspect in ASPECTS_HTML),
            item("stunt", STUNT, description=STUNT_HTML),
            item("stress", "Physical", size=2, value=1),
            item("consequence", "Mild", value=CONSEQUENCE, icon="2"),
        ],
    }


EVERY_SHAPE = {
    "fari-1": fari_lists(1),
    "fari-2": fari_lists(2),
    **{f"fari-{version}": fari(version) for version in (3, 4, 5, 6)},
    "fari-3-that-says-1": fari(3) | {"version": 1},
    "fari-with-no-type": {key: value for key, value in fari(4).items() if key != "fariType"},
    "fari-backup": {"fariType": "full", "characters": [fari(6)], "scenes": []},
    "official": official(),
    "official-2020": official("data", keyed=False),
    "fatex": fatex(),
    "fatex-old": fatex("data"),
}
