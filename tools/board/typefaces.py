"""Free typefaces to draw with, as shapes that can be scaled, turned, fattened and outlined."""

import functools
import io
import subprocess
import tarfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

FOLDER = Path.home() / ".cache" / "race-companion" / "typefaces"
_FONTSOURCE = "5.3.0"

# A Fontsource package and a weight. No family is in both lists.
TRAINING = """
    abril-fatface:400 abhaya-libre:800 alfa-slab-one:400 archivo-black:400 arvo:700 besley:900 bitter:900
    bodoni-moda:900 bree-serif:400 caprasimo:400 dm-serif-display:400 frank-ruhl-libre:900 fraunces:900 gloock:400
    ibm-plex-serif:700 libre-baskerville:700 lilita-one:400 literata:900 martel:900 montserrat:800 newsreader:800
    old-standard-tt:700 oswald:700 patua-one:400 playfair:900 poppins:700 prata:400 pt-serif:700 roboto-serif:900
    rubik:700 shrikhand:400 spectral:800 taviraj:900 titan-one:400 unna:700 yeseva-one:400 yrsa:700
""".split()  # noqa: SIM905
HELD_OUT = """
    aleo:800 barlow:800 domine:700 faustina:800 lora:700 merriweather:900 nunito:900 petrona:900 roboto-slab:800
    source-serif-pro:900 volkhov:700 work-sans:800
""".split()  # noqa: SIM905
BUILT_IN = "built-in"  # Pillow's own, which is never trained on and needs no download

HEIGHT, MARGIN = 56, 12


def _file(typeface: str) -> Path:
    family, weight = typeface.split(":")
    path = FOLDER / f"{family}-latin-{weight}-normal.woff"
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        pack = ["npm", "pack", "--silent", f"@fontsource/{family}@{_FONTSOURCE}"]
        packed = FOLDER / subprocess.run(pack, cwd=FOLDER, check=True, capture_output=True, text=True).stdout.strip()
        with tarfile.open(packed) as package:
            path.write_bytes(package.extractfile(f"package/files/{path.name}").read())
        packed.unlink()
    return path


@functools.cache
def _font(typeface: str) -> ImageFont.FreeTypeFont:
    if typeface == BUILT_IN:
        return ImageFont.load_default(160)
    return ImageFont.truetype(io.BytesIO(_file(typeface).read_bytes()), 160)


@functools.cache
def shape(typeface: str, text: str) -> np.ndarray:
    """How far inside the ink each pixel is. The ink is HEIGHT high, with MARGIN all round."""
    fatter = 2 if typeface == BUILT_IN else 0
    left, top, right, bottom = _font(typeface).getbbox(text, stroke_width=fatter)
    image = Image.new("L", (right - left + 8, bottom - top + 8))
    ImageDraw.Draw(image).text((4 - left, 4 - top), text, 255, _font(typeface), stroke_width=fatter)
    ink = np.asarray(image.crop(image.getbbox()))
    zoom = HEIGHT / len(ink)
    ink = (np.pad(ink, round(MARGIN / zoom)) > 127).astype(np.uint8)
    inside, outside = (cv2.distanceTransform(side, cv2.DIST_L2, 5) for side in (ink, 1 - ink))
    depth = inside - outside + 0.5 - ink
    return cv2.resize(depth * zoom, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
