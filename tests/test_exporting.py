import csv
import io

import pandas as pd

from core.exporting import as_csv


def test_csv_keeps_accents_and_numbers_and_has_no_formula():
    names = ["Müller", "=1+1", "@cmd", " -2", None]
    content = as_csv(pd.DataFrame({"=name": names, "dv": [-0.5] * 5}))
    assert content.startswith(b"\xef\xbb\xbf")
    cells, numbers = zip(*csv.reader(io.StringIO(content.decode("utf-8-sig"))), strict=True)
    assert cells == ("'=name", "Müller", "'=1+1", "'@cmd", "' -2", "")
    assert numbers[1] == "-0.5"
