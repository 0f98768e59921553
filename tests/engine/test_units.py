import subprocess
import sys

import pytest

from engine import units
from engine.resources import lexicon
from engine.units import comparable, read_unit, spelling_of


@pytest.mark.parametrize(
    ("number", "written", "expected", "other"),
    [
        (2.2, "KW", 2200, "瓦"),
        (1, "mW", 1e-9, "MW"),
        (1, "mpa", 10, "bar"),
        (60, "M3/H", 1000, "L/min"),
        (1, "㎡", 1e4, "cm2"),
        (100, "℃", 212, "°F"),
        (60, "℃/h", 1, "°C/min"),
        (1, "万小时", 1e4, "h"),
        (1500, "rpm", 1500, "转/分"),
        (2048, "G", 2, "TB"),
        (1, "G", 1000, "Mbps"),
        (1, "mS/cm", 1000, "μS/cm"),
        (70, "dB（A）", 70, "分贝"),
        (4, "路", 4, ""),
    ],
)
def test_conversions(number, written, expected, other):
    ours, theirs = comparable(written, other)
    assert theirs.from_common(ours.to_common(number)) == pytest.approx(expected)


@pytest.mark.parametrize(("first", "second"), [("kVA", "kW"), ("Gbps", "Mpps"), ("%", ""), ("Hz", "rpm"), ("KT", "kW")])
def test_different_things_do_not_convert(first, second):
    assert comparable(first, second) is None


def test_every_listed_spelling_is_defined():
    for definitions in lexicon("units")["units"].values():
        for spellings in definitions.values():
            assert all(spelling_of(spelling) and read_unit(spelling) for spelling in spellings), spellings


def test_parsing_does_not_load_pint():
    code = "import sys, engine.extraction.parameters as p; assert p.parse_parameters('1Hz~2kHz')[0].numbers"
    subprocess.run([sys.executable, "-c", code + "; assert 'pint' not in sys.modules"], check=True)


def test_the_quick_definitions_agree_with_pints_own():
    for meaning in {meaning for _, meanings in units._spellings().values() for meaning in meanings}:
        quick, whole = (units._measure_in(units._registry(whole=whole), meaning) for whole in (False, True))
        assert quick.dimension == whole.dimension, meaning
        assert (quick.factor, quick.offset) == pytest.approx((whole.factor, whole.offset), rel=1e-9, abs=0), meaning


def test_a_users_definition_may_use_any_unit_of_pint():
    assert units._measure("nautical_mile") == units.Unit("[length]", 1852)


def test_pascals_in_lower_case_are_no_current():
    assert comparable("pa", "kPa") and not comparable("pA", "kPa")
