"""The table of units, against Pint's."""

import pint
import pytest

from crosscheck.language import ENGLISH
from crosscheck.language.language import DATA
from crosscheck.language.lexicon import Lexicon

PINT = pint.UnitRegistry()
BASES = {
    "length": "m",
    "area": "m**2",
    "volume": "m**3",
    "mass": "kg",
    "speed": "km/h",
    "power": "kW",
    "energy": "kWh",
    "force": "kN",
    "pressure": "kPa",
    "frequency": "Hz",
    "voltage": "V",
    "time": "day",
}
# What Pint calls these, where it has another name or means another unit.
IN_PINT = {
    "ch": "chain",
    "st": "stone",
    "LT": "long_ton",
    "kts": "knot",
    "PS": "metric_horsepower",
    "AU": "au",
    "bbl": "oil_barrel",
    "US gal": "gallon",
    "US gallon": "gallon",
    "kph": "km/h",
    "kmh": "km/h",
    "kms": "km",
    "pounds force": "lbf",
    "pounds per square inch": "psi",
    "kilo": "kg",
    **dict.fromkeys(["imp gal", "Imperial gallon"], "imperial_gallon"),
    **dict.fromkeys(["shp", "ihp", "bhp", "shaft horsepower", "indicated horsepower"], "hp"),
    "brake horsepower": "hp",
    "statute mile": "mile",
    "sea mile": "nmi",
    "metric tonne": "tonne",
    "acre ft": "acre_foot",
    "decade": "10 years",
    "gramme": "g",
    "kilogramme": "kg",
    "pound force": "lbf",
}


def test_every_size_is_pints():
    sizes = [row for row in Lexicon(DATA / "en" / "units.toml").sizes("sizes") if row[0] in BASES]
    assert len(sizes) > 150
    for measure, name, least, most in sizes:
        size = PINT(IN_PINT.get(name, name.replace(" ", "_"))).to(BASES[measure]).magnitude
        assert least * 0.999 < size < most * 1.001, name


@pytest.mark.parametrize(
    ("unit", "to", "in_pint"),
    [
        ("°F", "°C", ("degF", "degC")),
        ("K", "°F", ("kelvin", "degF")),
        ("sq mi", "km²", ("mi**2", "km**2")),
        ("cubic feet", "litres", ("ft**3", "l")),
        ("ft/s", "knots", ("ft/s", "knot")),
        ("long tons", "kg", ("long_ton", "kg")),
        ("in", "mm", ("inch", "mm")),
    ],
)
def test_conversions(unit, to, in_pint):
    expected = PINT.Quantity(40, in_pint[0]).to(in_pint[1]).magnitude
    assert ENGLISH.converted(40, unit, to) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("unit", "to"), [("km", "kg"), ("firkins", "litres"), ("km long", "m"), ("", "m")])
def test_what_cannot_be_converted(unit, to):
    assert ENGLISH.converted(40, unit, to) is None
