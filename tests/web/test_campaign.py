"""A table outlives one hack."""

from hacktable.library.scenarios import BUNDLED
from tests.live import Client, forms_in, text_of
from tests.web.scenes import DUEL, JOB, duel, started


def crew(client):
    return text_of(client.get("crew").text)


def again(server, gm, scenario):
    gm.do("stage", source=server.shelve(scenario))
    gm.start()


def test_stress_clears_consequences_stay_and_owed_points_arrive(server):
    gm, wren, ash = duel(server, gear="platform Kestrel")
    gm.rule("stress", box="1 Kestrel")
    gm.rule("consequence", slot="4 Kestrel", name="Fried Antenna")
    wren.rule("concede", actor="Wren")
    assert "2 fate points, 2 owed" in wren.part("crew")
    gm.rule("end")
    assert "4 fate points" in crew(wren)
    again(server, gm, DUEL)
    ash.answer("platform Kestrel")
    assert "1 free" in ash.part("gear")
    assert "moderate: Fried Antenna" in ash.part("gear")


def test_a_repaired_consequence_clears_only_after_its_wait(server):
    gm, wren, _ = duel(server, gear="platform Kestrel", real_dice=True)
    gm.rule("consequence", slot="4 Kestrel", name="Fried Antenna")
    gm.rule("end")
    wren.do("repair", sheet=wren.sheet_id("Wren"), machine="Kestrel", consequence="Fried Antenna")
    wren.throw("++++")
    wren.answer("keep")
    gm.do("rest", passed="scene")
    assert "Fried Antenna moderate, on Kestrel Repaired." in crew(wren)
    gm.do("rest", passed="game-night")
    assert "Fried Antenna" not in crew(wren)
    assert crew(wren).count("3 fate points") == 2


def test_mercies_carry_over_through_a_hack_of_the_other_game(server):
    gm, moth = started(server, JOB, "Moth")
    gm.rule("mercy Moth")
    gm.rule("win")
    gm.do("stage", source=server.shelve(DUEL))
    moth.do("make", rules="ferrymen", name="Moth", like="Okoro")
    gm.start()
    assert "Technology +4" in moth.part("crew")
    gm.rule("end")
    again(server, gm, JOB)
    assert "1 mercy" in moth.part("crew")
    titles = [hack["title"] for hack in moth.get("log.json").json()["hacks"]]
    assert titles == ["Two doors", "Duel", "Two doors"]
    assert "The job is done." in moth.get("story").text


def test_a_sheet_is_edited_between_hacks_and_keeps_text_of_several_lines(server):
    gm, wren, ash = duel(server)
    path, text = f"hackers/{wren.sheet_id('Wren')}/ferrymen", "One line.\r\nAnd Dr. K. says <hi>!"
    fields = forms_in(wren.get(path).text)[0].fields
    fields |= {".name": "Jenny", ".stunts.0#": "", ".stunts.0.text": text, "save": "yes"}
    assert "is in a hack" in wren.http.post(wren.link + path, data=fields).text
    gm.rule("end")
    assert ash.http.post(ash.link + path, data=fields).status_code == 403
    assert "go" in wren.http.post(wren.link + path, data=fields).json()
    again(server, gm, DUEL)
    assert wren.prompts()[0].actor == "Jenny"
    (jenny,) = [
        c for c in wren.get("log.json").json()["hacks"][1]["view"]["characters"] if c["stunts"]
    ]
    assert jenny["stunts"][0][1] == "One line.\nAnd Dr. K. says <hi>!"


def test_a_copied_hacker_is_independent_and_only_the_host_can_copy(server):
    gm, _ = started(server, JOB, "Moth")
    other = server.table("free")
    copy = {"sheet": gm.sheet_id("Moth"), "table": other.link.split("/")[-2][:8]}
    assert Client(gm.link).post(do="copy", **copy).status_code == 403
    gm.do("copy", **copy)
    gm.rule("mercy Moth")
    gm.rule("win")
    assert "1 mercy" in crew(gm)
    assert "Moth phreaks Exploit d6, Firewall d10, Scan d8; 0 mercies" in crew(other)


def test_the_crew_defends_a_platform_of_its_own_with_its_lasting_damage(server):
    gm, wren, _ = duel(server, gear="platform Kestrel")
    gm.rule("consequence", slot="4 Kestrel", name="Fried Antenna")
    gm.rule("end")
    again(server, gm, (BUNDLED / "boarders.toml").read_text("utf-8"))
    assert "Kestrel" in wren.part("map")
    assert "moderate: Fried Antenna" in wren.part("map")


def test_unplugging_essential_infrastructure_pays_the_gms_next_scene(server):
    gm, wren, _ = duel(server)
    gm.rule("unplug")
    again(server, gm, DUEL)
    assert "The GM has 3 fate points" in wren.part("crew")
