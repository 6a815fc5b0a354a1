#!/usr/bin/python3 -B
"""What the desktop reads: the launcher, the metainfo, the settings' schema and the icons."""

import shlex
import struct
from configparser import ConfigParser
from pathlib import Path
from xml.etree import ElementTree

from harness import assert_equal, installed, introspect, run, run_tests

APP_ID = "io.github.warpsheet.Warpsheet"
TYPES = ["text/csv", "text/tab-separated-values"]
SCREENSHOTS = Path(__file__).resolve().parents[2] / "data" / "screenshots"


def read_metainfo() -> ElementTree.Element:
    return ElementTree.parse(installed(f"/metainfo/{APP_ID}.metainfo.xml")).getroot()


def test_launcher() -> None:
    file = installed(f"/applications/{APP_ID}.desktop")
    assert_equal(run("desktop-file-validate", file), "")

    groups = ConfigParser(interpolation=None)
    groups.read(file)
    entry = groups["Desktop Entry"]
    program = introspect("installed")[str(installed("/bin/warpsheet"))]
    assert_equal(shlex.split(entry["Exec"]), [program, "%U"])
    assert_equal(entry["MimeType"].split(";"), [*TYPES, ""])
    assert_equal(entry["Icon"], APP_ID)


def test_metainfo() -> None:
    run("appstreamcli", "validate", "--no-net", installed(f"/metainfo/{APP_ID}.metainfo.xml"))

    metainfo = read_metainfo()
    assert_equal(metainfo.findtext("launchable"), f"{APP_ID}.desktop")
    assert_equal([media.text for media in metainfo.iter("mediatype")], TYPES)
    assert_equal(
        next(metainfo.iter("release")).get("version"), introspect("projectinfo")["version"]
    )


def test_screenshots() -> None:
    images = {Path(image.text or "").name: image for image in read_metainfo().iter("image")}
    assert_equal(set(images), {file.name for file in SCREENSHOTS.iterdir()})
    assert images
    for name, image in images.items():
        size = struct.unpack_from(">II", (SCREENSHOTS / name).read_bytes(), 16)
        assert_equal(size, (int(image.attrib["width"]), int(image.attrib["height"])))


def test_schema() -> None:
    file = installed(f"/glib-2.0/schemas/{APP_ID}.gschema.xml")
    run("glib-compile-schemas", "--strict", "--dry-run", file.parent)

    schemas = ElementTree.parse(file).getroot()
    assert_equal(schemas.get("gettext-domain"), "warpsheet")
    for key in schemas.iter("key"):
        assert key.findtext("summary") and key.findtext("description"), key.get("name")


def test_icons() -> None:
    for name, size in (f"scalable/apps/{APP_ID}", 128), (f"symbolic/apps/{APP_ID}-symbolic", 16):
        file = installed(f"/icons/hicolor/{name}.svg")
        drawing = run("rsvg-convert", "--format", "svg", file)
        assert_equal(ElementTree.fromstring(drawing).get("viewBox"), f"0 0 {size} {size}")
        assert "<path" in drawing, f"{name} draws nothing"


run_tests(test_launcher, test_metainfo, test_screenshots, test_schema, test_icons)
