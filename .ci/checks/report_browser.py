#!/usr/bin/env python3
"""Uses the demo's report in headless Chromium as a reader would. Needs Debian's chromium and PyPI's playwright."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

DEMO = Path("fixtures/demo/demo.sfc")
MARKUP_NAME = "</script><q>&"
PICK_ROUTINE = 0x19A1C
PHONE_WIDTH = 360
PLACES = "floor/1 floor/98 monsters monster/0 items item/1 spells spell/0 depth changes monster/999 nonsense".split()


def romdelve(*arguments: str | Path) -> str:
    return subprocess.run([os.environ["ROMDELVE"], *arguments], check=True, capture_output=True, text=True).stdout


def report(folder: Path, name: str, image: bytes) -> str:
    rom, page = folder / f"{name}.sfc", folder / f"{name}.html"
    rom.write_bytes(image)
    romdelve("report", rom, "--allow-modified", "--against", DEMO, "-o", page)
    return page.as_uri()


def expect_title(page: Page, text: str) -> None:
    expect(page.get_by_role("heading", level=1)).to_have_text(text)


def choose_a_floor_and_a_party(page: Page) -> None:
    page.get_by_label("Floor", exact=True).fill("30")
    page.get_by_label("Party size").select_option("4")
    expect(page).to_have_url(re.compile(r"#floor/30\?party=4$"))
    page.reload()
    expect_title(page, "Floor 30")
    expect(page.locator(".formations b")).to_have_text(["16.80%", "16.80%", "16.41%"] * 2)
    odds = json.loads(romdelve("cave", "odds", "--demo", "--floor", "30", "--party-size", "4", "--format", "json"))
    expect(page.locator("tbody td:nth-child(2)")).to_have_text([f"{row['chance']:.2%}" for row in odds["monsters"]])
    expect(page.locator(".contents li")).to_have_count(len(odds["chests"]) + len(["Iris", "Providence"]))
    assert page.evaluate("document.images.length && [...document.images].every((image) => image.naturalWidth)")


def search_sort_and_follow_links_by_keyboard(page: Page) -> None:
    page.keyboard.press("ArrowRight")
    expect_title(page, "Floor 31")
    page.keyboard.press("/")
    page.keyboard.type("SLIME")
    page.get_by_role("button", name="HP").press("Enter")
    strongest_first = ["Royal Slime", "Tar Slime", "Honey Slime", "Dew Slime"]
    expect(page.locator("tbody th")).to_have_text(strongest_first)
    expect(page.get_by_role("button", name="HP")).to_be_focused()
    page.get_by_role("link", name="Dew Slime").press("Enter")
    expect_title(page, "Dew Slime")
    page.locator(".facts a").press("Enter")
    expect(page).to_have_url(re.compile(r"#item/1\?floor=31&party=4$"))
    expect(page.get_by_role("row", name="Dew Slime")).to_contain_text("10.00%")
    page.go_back()
    page.go_back()
    expect(page.locator("tbody th")).to_have_text(strongest_first)
    page.get_by_role("link", name="Depth").click()
    page.locator("svg").first.locator("a").nth(49).click()
    expect_title(page, "Floor 50")


def visit_every_view_on_a_phone(page: Page, address: str) -> None:
    page.set_viewport_size({"width": PHONE_WIDTH, "height": 700})
    for place in PLACES:
        page.goto(f"{address}#{place}")
        expect(page).to_have_url(re.compile("party="))
        expect(page.get_by_role("heading", level=1)).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE_WIDTH, f"{place} is too wide"
        expect(page.locator("q")).to_have_count(0)
    for width in range(PHONE_WIDTH, 900, 30):
        page.set_viewport_size({"width": width, "height": 700})
        rows = page.locator("nav a").evaluate_all("links => links.map(link => link.offsetTop)")
        assert len(set(rows)) == 1, f"the sections are not on one line at {width} pixels"


def follow_the_colour_scheme(page: Page) -> None:
    def brightness() -> int:
        return sum(map(int, re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))))

    light = brightness()
    page.emulate_media(color_scheme="dark")
    assert brightness() < light / 4


def main() -> None:
    demo, problems = DEMO.read_bytes(), list[str]()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("requestfailed", lambda request: problems.append(request.url))

        page.goto(report(Path(scratch), "demo", demo))
        choose_a_floor_and_a_party(page)
        search_sort_and_follow_links_by_keyboard(page)
        follow_the_colour_scheme(page)

        renamed = report(Path(scratch), "renamed", demo.replace(b"Dew Slime    ", MARKUP_NAME.encode()))
        visit_every_view_on_a_phone(page, renamed)
        page.get_by_role("link", name="Changes").click()
        page.get_by_role("link", name=MARKUP_NAME).click()
        expect_title(page, MARKUP_NAME)

        unknown_pick = report(Path(scratch), "pick", demo[:PICK_ROUTINE] + b"\xea" + demo[PICK_ROUTINE + 1 :])
        visit_every_view_on_a_phone(page, unknown_pick)
        left_out = ["could affect which enemies", "could affect what a chest holds", "could affect whether a floor has"]
        expect(page.locator("#view .notice")).to_contain_text(left_out)
    assert not problems, problems
    print("the report works in Chromium")


if __name__ == "__main__":
    main()
